//go:build web

package page

import (
	"path/filepath"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit/webtest"
)

func warnsOfLeaving(tab *webtest.Tab) bool {
	return webtest.Eval[bool](tab, "!dispatchEvent(new Event('beforeunload', { cancelable: true }))")
}

// inOneFrame has the page take some input all at once, as a slow device does.
func inOneFrame(tab *webtest.Tab, input func()) {
	tab.Do("await new Promise(held => throng.canvas.nextFrame = () => new Promise(go => held(globalThis.go = go)))")
	input()
	tab.Do("delete throng.canvas.nextFrame; go()")
	tab.Frames(2)
}

func TestABrowserLosesNoStroke(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?scene=ink", webtest.Options{})
	tab.Await("data.step > 0")
	dabs := 0
	dab := func() {
		dabs++
		tab.Type("2")
		tab.Drag(point{X: float64(100 + 20*dabs), Y: 150})
	}
	warns := func(after string, want bool) {
		t.Helper()
		if tab.Frames(2); warnsOfLeaving(tab) != want {
			t.Errorf("after %s, it warns of leaving: %t", after, !want)
		}
	}
	goesBack := func(after string) {
		t.Helper()
		tab.Await("data.scene === 'other.toml'")
		warns(after, false)
		tab.Do("history.back()")
		tab.Await("data.scene === 'ink'")
		if kept := len(actions[*scene.Paint](take(t, tab))); kept != dabs {
			t.Errorf("after %s, Back finds %d of %d strokes", after, kept, dabs)
		}
	}
	other := tab.Put(t, "other.toml", []byte("model = 'physarum'\nworld.size = [60, 34]\nspecies = [{ agents = 9 }]\nlook.bloom = 0"))
	warns("loading", false)

	dab()
	tab.Click("[popovertarget=more]", "#more [data-value='2']")
	warns("a stroke and a new scale", true)
	tab.Drop(filepath.Join(tab.Own, "other.toml"))
	goesBack("a drop")

	inOneFrame(tab, func() {
		dab()
		tab.Do("await new Promise(done => { addEventListener('hashchange', done); location.hash = " + webtest.Literal("scene="+other) + " })")
	})
	goesBack("another address")

	for _, keep := range []string{"[data-name='ctrl+s']", "[data-name=k]"} {
		dab()
		tab.Click("[popovertarget=more]", keep)
		warns(keep, false)
	}
	dab()
	tab.Click("[data-does=link]")
	warns("a link", false)

	dab()
	if tab.Frames(2); !tab.Load(webtest.Blank) {
		t.Error("the browser left a stroke without asking")
	}
}
