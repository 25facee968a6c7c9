package controls

import (
	"math"
	"slices"
	"time"

	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/scene"
)

const (
	// A finger is taken to mean something once it has moved by slop, or has rested on the picture for restTime.
	// Until then it may yet be half of a pinch, or a scroll that starts on a slider.
	slop     = 8
	restTime = 150 * time.Millisecond
	// scrollPitch is how far a finger moves to scroll by one row.
	scrollPitch = 30
)

// touching is what the fingers are doing.
type touching int

const (
	undecided touching = iota
	pressing
	hovering
	scrolling
	pinching
	spent // until all are lifted
)

type finger struct {
	id int
	at [2]float64
}

// Touch makes a mouse of fingers. One works the brush or the panel, and two pan and zoom. Its positions are in the window's units.
type Touch struct {
	Pointer *Pointer
	// Emit handles an event of that mouse.
	Emit func(window.Event)

	fingers []finger
	doing   touching
	start   [2]float64
	began   time.Time
}

// Handle takes an event, if it is a finger's.
func (t *Touch) Handle(e window.Event, now time.Time) (taken bool) {
	at, i := [2]float64{e.X, e.Y}, slices.IndexFunc(t.fingers, func(f finger) bool { return f.id == e.Finger })
	switch {
	case e.Kind == window.Touched && i < 0 && len(t.fingers) < 2:
		t.land(finger{e.Finger, at}, now)
	case e.Kind == window.Slid && i >= 0:
		t.slide(&t.fingers[i], at)
	case e.Kind == window.Lifted && i >= 0:
		t.fingers = slices.Delete(t.fingers, i, i+1)
		t.lift()
	}
	return e.Kind == window.Touched || e.Kind == window.Slid || e.Kind == window.Lifted
}

// Rest presses for a finger that has stayed still.
func (t *Touch) Rest(now time.Time) {
	if len(t.fingers) == 1 && t.doing == undecided && now.Sub(t.began) >= restTime && !t.onPanel() {
		t.press()
	}
}

func (t *Touch) onPanel() bool {
	surface := t.Pointer.surface
	return surface.Covers(surface.Screen().PixelAt(t.start[0], t.start[1]))
}

func (t *Touch) moveTo(at [2]float64) { t.Emit(window.Event{Kind: window.Moved, X: at[0], Y: at[1]}) }

func (t *Touch) land(f finger, now time.Time) {
	if t.fingers = append(t.fingers, f); len(t.fingers) == 1 {
		t.doing, t.start, t.began = undecided, f.at, now
	} else if !t.onPanel() {
		t.release()
		t.doing = pinching
		middle, _ := t.spread()
		t.moveTo(middle)
		if !t.Pointer.surface.Covers(t.Pointer.at) {
			t.Emit(window.Event{Kind: window.Pressed, Button: window.Middle})
		}
	}
}

// press starts the brush, or works a widget. A flock that can be led follows a finger as it does a mouse with no button held.
func (t *Touch) press() {
	t.moveTo(t.start)
	if t.doing = hovering; t.onPanel() || t.Pointer.inHand() != string(scene.Lead) {
		t.doing = pressing
		t.Emit(window.Event{Kind: window.Pressed})
	}
}

func (t *Touch) release() {
	if t.doing == pressing || t.doing == pinching {
		t.Emit(window.Event{Kind: window.Released})
	}
}

func (t *Touch) spread() (middle [2]float64, apart float64) {
	a, b := t.fingers[0].at, t.fingers[1].at
	return [2]float64{(a[0] + b[0]) / 2, (a[1] + b[1]) / 2}, max(slop, math.Hypot(a[0]-b[0], a[1]-b[1]))
}

func (t *Touch) slide(f *finger, to [2]float64) {
	if t.doing == pinching {
		_, was := t.spread()
		f.at = to
		middle, apart := t.spread()
		if t.moveTo(middle); !t.Pointer.surface.Covers(t.Pointer.at) {
			t.Emit(window.Event{Kind: window.Scrolled, Y: math.Log(apart/was) / math.Log(notchZoom)})
		}
		return
	}
	from := f.at
	if f.at = to; f != &t.fingers[0] {
		return
	}
	switch across, down := math.Abs(to[0]-t.start[0]), math.Abs(to[1]-t.start[1]); {
	case t.doing != undecided || math.Hypot(across, down) < slop:
	case t.onPanel() && down > across:
		t.doing, from = scrolling, t.start
		t.moveTo(t.start)
	default:
		t.press()
	}
	switch t.doing {
	case pressing, hovering:
		t.moveTo(to)
	case scrolling:
		t.Emit(window.Event{Kind: window.Scrolled, Y: (to[1] - from[1]) / scrollPitch})
	}
}

func (t *Touch) lift() {
	if t.doing == undecided && len(t.fingers) == 0 {
		t.press() // a tap
	}
	t.release()
	t.doing = spent
	t.Emit(window.Event{Kind: window.Left})
}
