//go:build web

package page

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/internal/testkit/stagetest"
	"github.com/throng/throng/internal/testkit/webtest"
)

func TestTheBrowsersPictureFillsItsWindowPixelForPixel(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?"+small+"&steps=20", webtest.Options{})
	tab.Data("hash")
	for _, o := range []webtest.Options{{Width: 640, Height: 200, Ratio: 1}, {Width: 320, Height: 240, Ratio: 2}, {Width: 500, Height: 200, Ratio: 1.5}} {
		tab.Resize(o)
		tab.Frames(4)
		shown, saved := tab.Screenshot(), tab.Picture()
		if want := image.Pt(int(float64(o.Width)*o.Ratio), int(float64(o.Height)*o.Ratio)); saved.Rect.Size() != want {
			t.Fatalf("in %+v the picture is %v", o, saved.Rect.Size())
		}
		top := image.Rect(0, 0, saved.Rect.Dx(), saved.Rect.Dy()/3) // which has no buttons and no notice
		if largest, _ := gputest.Difference(t, saved.SubImage(top), shown.(*image.RGBA).SubImage(top)); largest > 0 {
			t.Errorf("in %+v the screen differs from the picture by %d", o, largest)
		}
		for _, button := range []string{"#bar > :first-child", "#bar > :last-child"} {
			if x := tab.Middle(button).X; x < 20 || x > float64(o.Width-20) {
				t.Errorf("in %+v %s is at %g", o, button, x)
			}
		}
	}
}

func TestFingersInABrowserPaintPinchAndWorkThePanel(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "?"+small+"&steps=1", webtest.Options{Width: 360, Height: 740, Touch: true})
	tab.Data("hash")
	one := func(path ...point) {
		tab.Touch(slices.Collect(slices.Chunk(path, 1))...)
		tab.Frames(2)
	}
	one(tab.Middle("#bar [data-name=tab]"))
	one(point{X: 110, Y: 150})                                                                          // the second tool
	one(point{X: 100, Y: 375}, point{X: 101, Y: 345}, point{X: 102, Y: 300})                            // a scroll, from on a slider
	one(point{X: 50, Y: 550}, point{X: 150, Y: 580}, point{X: 300, Y: 600})                             // a stroke
	tab.Touch([]point{{X: 150, Y: 550}, {X: 200, Y: 550}}, []point{{X: 100, Y: 550}, {X: 250, Y: 550}}) // a pinch
	script := take(t, tab)
	zoom := 1.0
	for _, set := range actions[*scene.Set](script) {
		if set.Key == "view.zoom" {
			zoom, _ = set.To.Number()
		} else if !strings.HasPrefix(set.Key, "view.") {
			t.Errorf("the scroll set %s", set.Key)
		}
	}
	if strokes := len(actions[*scene.Paint](script)); strokes != 3 || math.Abs(zoom-3) > 0.01 {
		t.Errorf("there are %d strokes, and the zoom is %g", strokes, zoom)
	}
	one(point{X: 100, Y: 375}, point{X: 150, Y: 376}, point{X: 220, Y: 377})
	if !slices.ContainsFunc(actions[*scene.Set](take(t, tab)), func(s *scene.Set) bool { return strings.HasPrefix(s.Key, "species.") }) {
		t.Error("a finger moves no slider")
	}
}

// knob stands in for Web MIDI, which has no device on a machine without one.
const knob = `globalThis.knob = Object.assign(new EventTarget(), { id: "1", name: "Knobs", state: "connected", open: async () => knob });
navigator.requestMIDIAccess = async () => ({ inputs: new Map([["1", knob]]) })`

func loudest(script *scene.Script, signal string) (most scene.Level) {
	for _, signals := range actions[*scene.Signals](script) {
		for step := range signals.Steps() {
			if i := slices.Index(signals.Names, signal); i >= 0 && signals.At(i, step) != scene.NoNews {
				most = max(most, signals.At(i, step))
			}
		}
	}
	return most
}

func TestASongTheMicrophoneAndMIDIDriveAShowInABrowser(t *testing.T) {
	t.Parallel()
	tone := stagetest.Tone(t, 80, 20)
	tab := webtest.Open(t, "?scene=ink&steps=0", webtest.Options{Before: knob, Flags: []string{
		"use-fake-ui-for-media-stream", "use-fake-device-for-media-stream", "use-file-for-fake-audio-capture=" + tone,
	}})
	tab.Await("data.scene")
	tab.Go(packed(`model = "physarum"
world.size = [90, 90]
species = [{ agents = 600 }]
look.bloom = 0
modulate = [{ key = "species.speed", source = "audio.bass" }, { key = "trail.keep", source = "midi.cc.74" }]`))
	tab.Await("data.scene === 'the link'")
	// Sound arrives in the browser's own time.
	hears := func(from, signal string, least scene.Level) {
		t.Helper()
		for range webtest.Tries {
			if loudest(take(t, tab), signal) >= least {
				return
			}
		}
		t.Fatalf("%s never reached %d from %s", signal, least, from)
	}
	toggle := func(does, pressed string) {
		tab.Click("[popovertarget=more]", "[data-does="+does+"]")
		tab.Await("document.querySelector('[data-does=" + does + "]').ariaPressed === '" + pressed + "'")
	}
	toggle("midi", "true")
	toggle("listen", "true")
	tab.Do("knob.dispatchEvent(Object.assign(new Event('midimessage'), { data: Uint8Array.of(0xb0, 74, 127) }))")
	hears("the microphone", "audio.bass", scene.FullLevel/4)
	hears("the knob", "midi.cc.74", scene.FullLevel)
	toggle("listen", "false")

	tab.Drop(tone)
	tab.Await("!document.querySelector('[data-does=song]').hidden")
	hears("the song", "audio.bass", scene.FullLevel/4)
	submit(tab, "record", "value", "1", "rate", "25")
	if got := probe(t, tab.Download(".mp4")); len(got) != 2 || got[0].Frames != "25" || got[1].Kind != "audio" || math.Abs(got[1].Seconds-1) > 0.05 {
		t.Errorf("the film has %+v", got)
	}
}

func TestEveryStageOfTheLessonPlaysInABrowserAndItsSlidersWork(t *testing.T) {
	t.Parallel()
	tab := webtest.Open(t, "lesson.html", webtest.Options{Width: 760, Height: 340})
	tab.Await("data.scene === 'ink-deposit' && data.step > 0")
	const values = "[...document.querySelectorAll('.current output')].map(output => output.textContent)"
	for _, link := range webtest.Eval[[]string](tab, "[...document.querySelectorAll('.stage a')].map(a => a.getAttribute('href'))") {
		stage := "a[href=" + webtest.Literal(link) + "]"
		tab.Click(stage)
		tab.Await("document.querySelector(" + webtest.Literal(".current "+stage) + ") && " + values + ".every(Boolean)")
		tab.Frames(2)
		before, thumb := webtest.Eval[[]string](tab, values), tab.Middle(".current input")
		tab.Drag(thumb, point{X: thumb.X - 20, Y: thumb.Y})
		tab.Await(values + "[0] !== " + webtest.Literal(before[0]))
	}
	tab.Click("canvas")
	if tab.Type("j"); !sets(replays(t, tab.Download(".toml")), "separation") {
		t.Error("the last stage's slider did not reach the run")
	}
}
