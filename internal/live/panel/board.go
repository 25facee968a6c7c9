package panel

import (
	"slices"
	"time"

	"github.com/throng/throng/internal/picture/canvas"
)

// tipDelay is how long the pointer must rest on a control before its help shows.
const tipDelay = 500 * time.Millisecond

// widget is a place that answers the pointer. It lies over those that were added before it.
type widget struct {
	canvas.Rect
	key     string
	control string // its name to a knob, if one can work it
	// act is told where the pointer is, from 0 to 1 each way. other is for the right button, or for Shift.
	act   func(across, down float64)
	other func()
	drags bool

	help string
	note func() string // more help, which takes work to write
}

// Board is a card of widgets. Its methods take points from the window's corner.
type Board struct {
	// Place is where it was last drawn.
	Place canvas.Rect

	controls Controls
	canvas   *canvas.Canvas
	blank    []uint8 // the canvas with only the card on it
	widgets  []widget
	held     *widget

	hovered string
	since   time.Time
	tip     Tip
	typing  *field
}

// Locate returns where a widget is.
func (b *Board) Locate(key string) (canvas.Rect, bool) {
	i := slices.IndexFunc(b.widgets, func(w widget) bool { return w.key == key })
	if i < 0 {
		return canvas.Rect{}, false
	}
	r := b.widgets[i].Rect
	r.X, r.Y = r.X+b.Place.X, r.Y+b.Place.Y
	return r, true
}

func (b *Board) under(x, y float64) *widget {
	for i, w := range slices.Backward(b.widgets) {
		if (canvas.Rect{X: w.X - 2, Y: w.Y, W: w.W + 4, H: w.H}).Holds(x-b.Place.X, y-b.Place.Y) {
			return &b.widgets[i]
		}
	}
	return nil
}

// Press works the widget under a point, in its other way if other is set. A press anywhere else ends typing.
func (b *Board) Press(x, y float64, other bool) {
	w := b.under(x, y)
	if w != nil && b.typing != nil && w.key == b.typing.key {
		return
	}
	b.typing, b.tip = nil, Tip{}
	switch {
	case w == nil || w.control != "" && b.controls.Touch(w.control):
	case !other:
		b.held = w
		b.work(x, y)
	case w.other != nil:
		w.other()
	}
}

func (b *Board) work(x, y float64) {
	w := b.held
	w.act(max(0, min(1, (x-b.Place.X-w.X)/w.W)), max(0, min(1, (y-b.Place.Y-w.Y)/w.H)))
}

// Move drags the widget that is held, or else hovers. It reports whether the board must be drawn again.
func (b *Board) Move(x, y float64) bool {
	if b.held != nil {
		if b.held.drags {
			b.work(x, y)
		}
		return b.held.drags
	}
	w := b.under(x, y)
	if w == nil {
		return b.Leave()
	}
	if w.key == b.hovered {
		return false
	}
	b.hovered, b.since, b.tip = w.key, time.Now(), Tip{Text: w.help}
	if b.tip.About, _ = b.Locate(w.key); w.note != nil {
		b.tip.Note = w.note()
	}
	return true
}

// Leave takes the pointer off the board, and reports whether it was on a widget.
func (b *Board) Leave() bool {
	was := b.hovered
	b.hovered, b.tip = "", Tip{}
	return was != ""
}

// Release lets go.
func (b *Board) Release() { b.held = nil }

// Tip is why a typed value was refused, or else the help of the widget that the pointer rests on.
func (b *Board) Tip() Tip {
	if b.typing != nil {
		about, _ := b.Locate(b.typing.key)
		return Tip{Text: b.typing.refusal, Note: "Enter takes it, and Esc leaves it as it was.", IsError: true, About: about}
	}
	if b.tip.Text == "" || time.Since(b.since) < tipDelay {
		return Tip{}
	}
	return b.tip
}

// sheet is a board being drawn, from the top down.
type sheet struct {
	*canvas.Canvas
	*Board
	*State
	y float64
}

func (b *Board) begin(state *State, place canvas.Rect, scale float64) *sheet {
	if b.canvas == nil || place.W != b.Place.W || place.H != b.Place.H || scale != b.canvas.Scale {
		b.canvas = canvas.New(place.W, place.H, scale)
		card(b.canvas, place.W, place.H)
		b.blank = slices.Clone(b.canvas.Pix)
	}
	copy(b.canvas.Pix, b.blank)
	b.Place, b.widgets = place, nil
	return &sheet{Canvas: b.canvas, Board: b, State: state}
}

func (s *sheet) add(w widget) { s.widgets = append(s.widgets, w) }
