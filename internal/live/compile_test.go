package live

import (
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit/gputest"
)

func TestSlidersAndBrushesCompileNothing(t *testing.T) {
	for name, source := range small {
		t.Run(name, func(t *testing.T) {
			d := gputest.Device(t)
			d.Unwatched = true
			for _, d.Shape = range gputest.Shapes {
				doing, atStart := "", 0
				d.OnCompile = func(stages []device.Stage) {
					if atStart++; doing != "" {
						t.Errorf("%s compiles %s in the %s shape", doing, stages[len(stages)-1].File, d.Shape)
					}
				}
				l, w := open(t, d, source, 1)
				w.resize(d, 96, 54, 1)
				if atStart == 0 {
					t.Fatal("the start compiled nothing, so the count cannot be trusted")
				}
				play(t, l, &doing)
			}
		})
	}
}

// play uses every tool, and moves every slider to both ends and back. It says what it is doing as it goes.
func play(t *testing.T, l *loop, doing *string) {
	t.Helper()
	act := func(what string, input ...window.Event) {
		*doing = what
		l.frame(input)
		l.stepAndDraw()
	}
	slide := func() {
		for _, p := range l.run.Scene().Clone().OwnParams() {
			if p.Low == p.High || p.Effect == scene.OnLayout {
				continue
			}
			for _, to := range []toml.Value{toml.Number(p.Low), toml.Number(p.High), p.Value()} {
				l.run.Send(&scene.Set{Key: p.Key, To: to})
				act("the slider " + p.Key)
			}
		}
	}
	slide()
	l.pointer.SizeBrush(3)
	for i, tool := range controls.Tools(l.run.Scene()) {
		before, y := l.run.History.Len(), float64(12+6*i)
		l.pointer.ChooseTool(i)
		act("the tool "+tool, window.Event{Kind: window.Moved, X: 30, Y: y}, window.Event{Kind: window.Pressed})
		act("the tool "+tool, window.Event{Kind: window.Moved, X: 60, Y: y})
		if act("the tool "+tool, window.Event{Kind: window.Released}); l.run.History.Len() == before {
			t.Errorf("the tool %s did nothing", tool)
		}
	}
	slide() // now among walls
	act("the zoom", window.Event{Kind: window.Scrolled, Y: 12})
	act("the zoom", window.Event{Kind: window.Scrolled, Y: -24})
	act("clearing the paint", window.Event{Kind: window.Typed, Key: "c"})
	act("the panel", window.Event{Kind: window.Typed, Key: "tab"})
}
