package live

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// press types some keys, with a step after each.
func (l *loop) press(keys string) {
	for key := range strings.FieldsSeq(keys) {
		l.frame([]window.Event{{Kind: window.Typed, Key: key}})
		l.stepAndDraw()
	}
}

// drag holds the button through some points, in the window's units, with a step at each.
func (l *loop) drag(points ...[2]float64) {
	l.frame([]window.Event{{Kind: window.Moved, X: points[0][0], Y: points[0][1]}, {Kind: window.Pressed}})
	for _, at := range points[1:] {
		l.frame([]window.Event{{Kind: window.Moved, X: at[0], Y: at[1]}})
		l.stepAndDraw()
	}
	l.frame([]window.Event{{Kind: window.Released}})
}

// turn is a knob.
func (l *loop) turn(key string, to float64) {
	l.undo.Send(&scene.Set{Key: key, To: toml.Number(to)})
	l.stepAndDraw()
}

// describe is the paint, and the scene that the show is heading for.
func (l *loop) describe() (text string) {
	for _, stroke := range l.run.Strokes() {
		text += fmt.Sprintln(*stroke)
	}
	return text + l.run.Settled().TOML()
}

func (l *loop) mustReplay(t *testing.T) {
	t.Helper()
	var take strings.Builder
	testkit.OK(t, l.run.History.Script().Write(&take))
	state, err := l.run.Sim().State()
	if testkit.OK(t, err); testkit.Play(t, take.String()).Steps(int(l.run.Step())).State().Hash() != state.Hash() {
		t.Error("the take does not replay")
	}
}

func TestEachEditIsOneStepOfUndoAndTheTakeReplays(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, w := open(t, gputest.Device(t), bare+"\ncolour = '#ff0000'\n[look]\ncolours = ['#000000', '#00ff00']", 1)
		w.target.Close()
		l.playlist.scale, w.target = 0.05, nil // minimised, so that no morph precompiles
		l.press("4")
		l.pointer.SizeBrush(4)
		states := []string{l.describe()}
		for i, edit := range []func(){
			func() { l.turn("trail.keep", 0.8); l.turn("trail.keep", 0.7) },
			func() { l.press("f1 shift+f1"); l.drag([2]float64{20, 20}, [2]float64{60, 30}, [2]float64{90, 70}) },
			func() { l.drag([2]float64{120, 20}, [2]float64{160, 30}) },
			func() { l.press("down") },
			func() { l.press("c") },
			func() { l.drag([2]float64{20, 90}, [2]float64{60, 90}) },
			func() { l.press("m") },
			func() { l.press("right") },
			func() { l.press("x") },
			func() { l.press("z") },
			func() { l.press("f1") },
		} {
			if edit(); l.describe() == states[i] {
				t.Fatalf("edit %d changed nothing", i)
			}
			states = append(states, l.describe())
		}
		for range 2 {
			for i := len(states) - 2; i >= -1; i-- {
				if l.press("ctrl+z"); l.describe() != states[max(i, 0)] {
					t.Fatalf("undoing edit %d led to\n%s\nand not\n%s", i, l.describe(), states[max(i, 0)])
				}
			}
			for i, want := range states[1:] {
				if l.press([]string{"ctrl+y", "ctrl+shift+z"}[i%2]); l.describe() != want {
					t.Fatalf("redoing edit %d led to\n%s\nand not\n%s", i, l.describe(), want)
				}
			}
		}
		l.mustReplay(t)
	})
}

func TestTwoKnobsAtOnceAreTwoStepsAndARestStartsAnother(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, _ := open(t, gputest.Device(t), bare+"\nspeed = 1\ndeposit = 1", 1)
		for _, to := range []float64{2, 3} {
			l.turn("species.1.speed", to)
			l.turn("species.1.deposit", to)
		}
		time.Sleep(2 * burstGap)
		l.turn("species.1.speed", 4)
		for _, want := range []string{"3 3", "3 1", "1 1"} {
			l.press("ctrl+z")
			speed, _ := l.run.Settled().Get("species.speed")
			if deposit, _ := l.run.Settled().Get("species.deposit"); speed+" "+deposit != want {
				t.Errorf("speed and deposit are %s and %s, not %s", speed, deposit, want)
			}
		}
	})
}

func TestUndoLeavesWhatTheTimelineDid(t *testing.T) {
	l, _ := open(t, gputest.Device(t), bare+"\nspeed = 1\n[events]\na = { step = 25, set = 'trail.keep', to = 0.5 }\n"+
		"b = { step = 25, paint = 'food', from = [9, 9], to = [9, 9] }", 1)
	l.turn("species.1.speed", 2)
	l.press("4")
	l.drag([2]float64{100, 90}, [2]float64{120, 90})
	l.press("q q q q ctrl+z ctrl+z ctrl+z")
	if s, strokes := l.run.Scene(), l.run.Strokes(); s.Trail.Keep != 0.5 || s.Species[0].Slime.Speed.Base != 1 || len(strokes) != 1 || strokes[0].Pigment != "food" {
		t.Errorf("it is left with\n%s", l.describe())
	}
}

func TestUndoIsBoundedAndANewEditEndsRedo(t *testing.T) {
	l, _ := open(t, gputest.Device(t), bare, 1)
	for range maxEdits + 9 {
		l.handle(window.Event{Kind: window.Typed, Key: "down"})
	}
	if len(l.undo.done) != maxEdits {
		t.Errorf("it holds %d edits", len(l.undo.done))
	}
	l.press("ctrl+z")
	if l.turn("trail.keep", 7); len(l.undo.undone) != 1 {
		t.Error("an event that was refused has ended redo")
	}
	if l.turn("trail.keep", 0.7); len(l.undo.undone) != 0 {
		t.Error("there is still something to redo")
	}
}
