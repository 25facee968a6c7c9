package live

import (
	"image"
	"math"

	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/picture/canvas"
)

// This file says where the overlay's parts lie, in points, and makes it the pointer's controls.Surface.

// widestDeck leaves the rest of a large screen to the picture. A deck under a preview has no such limit.
const widestDeck = 920

// inside is the window without its margins.
func (o *overlay) inside() canvas.Rect {
	scale := o.screen.Scale()
	return canvas.Rect{W: float64(o.screen.Pixels.Width) / scale, H: float64(o.screen.Pixels.Height)/scale - o.screen.Geometry.Foot}.Inset(panel.Margin)
}

// besidePanel is what the panel leaves of that.
func (o *overlay) besidePanel() canvas.Rect {
	r := o.inside()
	r.X, r.W = r.X+panel.Width+panel.Margin, r.W-panel.Width-panel.Margin
	return r
}

// panelHeight leaves some of an upright phone to the picture, since none shows beside the panel.
func (o *overlay) panelHeight() float64 {
	const least = 400
	if o.besidePanel().W < panel.NarrowestDeck && o.screen.Geometry.Foot > 0 {
		return min(o.inside().H, max(least, 0.6*o.inside().H))
	}
	return o.inside().H
}

func (o *overlay) hasDeck() bool { return o.open && o.besidePanel().W >= panel.NarrowestDeck }

func (o *overlay) deckRoom() canvas.Rect {
	r := o.besidePanel()
	if o.previews == nil && r.W > widestDeck {
		r.X, r.W = r.X+math.Round((r.W-widestDeck)/2), widestDeck
	}
	return r
}

// room is what the panel and the deck leave for messages, and for a preview.
func (o *overlay) room() canvas.Rect {
	if !o.hasDeck() {
		return o.inside()
	}
	r := o.besidePanel()
	r.H -= o.deck.Place.H + panel.Margin
	return r
}

// helpRoom takes in the panel and the deck too, if the help would be too small to read without.
func (o *overlay) helpRoom() canvas.Rect {
	if r := o.room(); r.W >= 620 && r.H >= 450 {
		return r
	}
	return o.inside()
}

func (o *overlay) Screen() *window.Screen { return o.screen }

func (o *overlay) Picture() image.Rectangle {
	if o.previews == nil {
		return image.Rect(0, 0, o.screen.Pixels.Width, o.screen.Pixels.Height)
	}
	room, scale := o.besidePanel(), o.screen.Scale()
	if o.hasDeck() {
		room = o.room()
	}
	width, height := float64(o.previews.Pixels.Width), float64(o.previews.Pixels.Height)
	fit := min(room.W/width, room.H/height) * scale
	size := image.Pt(max(1, int(math.Round(width*fit))), max(1, int(math.Round(height*fit))))
	corner := image.Pt(int(math.Round((room.X+room.W/2)*scale))-size.X/2, int(math.Round(room.Y*scale)))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

func (o *overlay) pointOf(pixel [2]float64) (x, y float64) {
	return pixel[0] / o.screen.Scale(), pixel[1] / o.screen.Scale()
}

func (o *overlay) Covers(pixel [2]float64) bool {
	if o.previews != nil {
		return !image.Pt(int(pixel[0]), int(pixel[1])).In(o.Picture())
	}
	return o.open && o.panel.Place.Holds(o.pointOf(pixel)) || o.hasDeck() && o.deck.Place.Holds(o.pointOf(pixel))
}

func (o *overlay) Press(pixel [2]float64, other bool) {
	x, y := o.pointOf(pixel)
	if o.touched = o.touched || o.open; o.open {
		o.panel.Press(x, y, other)
	}
	if o.hasDeck() {
		o.deck.Press(x, y, other)
	}
}

func (o *overlay) Move(pixel [2]float64) {
	x, y := o.pointOf(pixel)
	if o.open && o.panel.Move(x, y) {
		o.touched = true
	}
	if o.hasDeck() && o.deck.Move(x, y) {
		o.touched = true
	}
}

func (o *overlay) Release() {
	o.panel.Release()
	o.deck.Release()
}

func (o *overlay) Scroll(pixel [2]float64, rows int) {
	if o.panel.Place.Holds(o.pointOf(pixel)) {
		o.panel.Scroll(rows)
		o.touched = true
	}
}

// Type hears of every key, and reports whether it went to a value that is being typed.
func (o *overlay) Type(key string) bool {
	o.touched = true
	return o.panel.Type(key)
}
