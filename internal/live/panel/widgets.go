package panel

import (
	"image/color"
	"math"
	"strings"

	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/scene/palette"
)

// button draws a widget as a button, which is lit if its fill is not the well.
func (s *sheet) button(w widget, text string, fill color.NRGBA, font canvas.Font) {
	if fill != well {
		font = strong
	}
	font.Size = 12
	s.pad(w, fill)
	s.Text(w.X+w.W/2, w.Y+w.H/2, text, font, canvas.Centre)
	s.binding(w)
}

// pad is a button with nothing on it.
func (s *sheet) pad(w widget, fill color.NRGBA) {
	if s.Box(w.Rect, 6, fill); s.hovered == w.key {
		s.Box(w.Rect, 6, well)
	}
	s.add(w)
}

func lit(on bool, fill color.NRGBA) color.NRGBA {
	if on {
		return fill
	}
	return well
}

// binding shows what a button is bound to, and whether it can be learnt.
func (s *sheet) binding(w widget) {
	s.learnable(w.control, w.Rect)
	if tag := s.Inputs.tag(w.control); tag != "" {
		s.tag(w.X+w.W-tiny.Width(tag)-7, w.Y-1, tag)
	}
}

func (s *sheet) learnable(control string, r canvas.Rect) {
	switch {
	case control == "" || !s.Inputs.Learning:
	case control == s.Inputs.Waiting:
		s.Box(r, 6, faded(signal, 48))
		s.Outline(r, 6, 1, signal)
	default:
		s.Outline(r, 6, 1, faded(signal, 64))
	}
}

func (s *sheet) tag(x, y float64, text string) {
	s.Box(canvas.Rect{X: x, Y: y - 6, W: tiny.Width(text) + 8, H: 12}, 4, signal)
	s.Text(x+4, y, text, tiny, canvas.Left)
}

// chevron points along an axis: one of dx and dy is 1 or −1.
func (s *sheet) chevron(x, y, dx, dy float64, ink color.NRGBA) {
	for _, side := range []float64{-4, 4} {
		s.Line(x+2*dx, y+2*dy, x-2*dx+side*dy, y-2*dy+side*dx, 1.4, ink)
	}
}

// stepper is a value between two arrows. Its widget is the middle.
func (s *sheet) stepper(w widget, name, value string, back, on widget) {
	const arrow, narrowest = 28, 140
	for label.Width(name)+gap > inner-narrowest && strings.Contains(name, " ") { // a long name loses its first words
		_, rest, _ := strings.Cut(name, " ")
		name = caption(rest)
	}
	width := max(narrowest, min(160, inner-gap-label.Width(name)))
	place := canvas.Rect{X: Width - padding - width, Y: s.y + 2, W: width, H: 24}
	middle := place.Y + place.H/2
	s.Text(padding, middle, name, label, canvas.Left)
	s.Box(place, 6, well)
	w.Rect, back.Rect, on.Rect = place, place, place
	w.X, w.W, back.W, on.X, on.W = place.X+arrow, place.W-2*arrow, arrow, place.X+place.W-arrow, arrow
	back.key, on.key = w.key+".back", w.key+".on"
	for _, part := range []widget{w, back, on} {
		s.pad(part, color.NRGBA{})
		s.binding(part)
	}
	s.Text(place.X+place.W/2, middle, plain.Shorten(value, w.W), plain, canvas.Centre)
	s.chevron(back.X+12, middle, -1, 0, label.Ink)
	s.chevron(on.X+arrow-12, middle, 1, 0, label.Ink)
	s.y += rowHeight
}

// chips is rows of buttons, of which one is on.
func (s *sheet) chips(key string, names []string, inRow, on int, choose func(int)) {
	for i, name := range names {
		if i > 0 && i%inRow == 0 {
			s.y += rowHeight - 2
		}
		pitch := (inner + gap) / float64(inRow)
		place := canvas.Rect{X: padding + float64(i%inRow)*pitch, Y: s.y, W: pitch - gap, H: 24}
		s.button(widget{Rect: place, key: key + "." + name, help: toolHelp[name], act: func(_, _ float64) { choose(i) }}, caption(name), lit(i == on, chosen), label)
	}
	s.y += rowHeight + 4
}

// slider is a number on a rail.
type slider struct {
	widget
	span
	name        string
	shown, text string // with its unit, and as it would be typed
	// live is where an ease or a modulator has the value now.
	value, live float64
	take        func(text string) error
}

func (s *sheet) slider(r slider) {
	r.Rect, r.drags = canvas.Rect{X: padding, Y: s.y, W: inner, H: rowHeight}, true
	s.learnable(r.control, canvas.Rect{X: padding - 8, Y: s.y - 1, W: inner + 16, H: rowHeight - 1})
	s.add(r.widget)
	s.Text(padding, s.y+8, r.name, label, canvas.Left)
	if tag := s.Inputs.tag(r.control); tag != "" {
		s.tag(padding+label.Width(r.name)+6, s.y+8, tag)
	}

	y, knob, zero := s.y+21, padding+inner*r.along(r.value), padding+inner*r.along(0)
	s.Box(canvas.Rect{X: padding, Y: y - 1.5, W: inner, H: 3}, 1.5, rail)
	s.Box(canvas.Rect{X: min(knob, zero), Y: y - 1.5, W: math.Abs(knob - zero), H: 3}, 1.5, accent)
	if live := padding + inner*r.along(r.live); live != knob {
		s.Box(canvas.Rect{X: min(knob, live), Y: y - 1.5, W: math.Abs(knob - live), H: 3}, 1.5, signal)
		s.Box(canvas.Rect{X: live - 1, Y: y - 4, W: 2, H: 8}, 1, signal)
	}
	s.Box(canvas.Rect{X: knob - 4.5, Y: y - 4.5, W: 9, H: 9}, 4.5, strong.Ink)

	number := r.widget
	number.key += ".value"
	s.resetter(r.widget, s.value(number, Width-padding, s.y+8, r.shown, r.text, r.take)-11, s.y+8)
	s.y += rowHeight
}

// resetter is a small round arrow, which does a widget's other act. It shows while the pointer is on that widget.
func (s *sheet) resetter(of widget, x, y float64) {
	key := of.key + ".reset"
	if of.other == nil || s.typing != nil || s.hovered != of.key && s.hovered != of.key+".value" && s.hovered != key {
		return
	}
	ink := faint.Ink
	if s.hovered == key {
		ink = accent
	}
	const radius, pieces, from, to = 4.2, 12, -2.5, 2.6 // radians, clockwise from the right
	at := func(i int) (float64, float64) {
		sin, cos := math.Sincos(from + (to-from)*float64(i)/pieces)
		return x + radius*cos, y + radius*sin
	}
	for i := range pieces {
		x0, y0 := at(i)
		x1, y1 := at(i + 1)
		s.Line(x0, y0, x1, y1, 1.1, ink)
	}
	tipX, tipY := x-radius, y-1.2
	s.Line(tipX, tipY, tipX, tipY-3.2, 1.2, ink)
	s.Line(tipX, tipY, tipX+3.2, tipY, 1.2, ink)
	s.add(widget{Rect: canvas.Rect{X: x - 6, Y: y - 8, W: 12, H: 16}, key: key, help: "Reset to the default.", note: of.note, act: func(_, _ float64) { of.other() }})
}

func (s *sheet) ramp(r canvas.Rect, radius float64, ramp palette.Ramp) {
	// The blend is costly, and so is worked out at a few places only.
	var inks [33]color.NRGBA
	for i := range inks {
		inks[i] = opaque(ramp.At(float64(i) / float64(len(inks)-1)))
	}
	s.Shade(r, radius, 0, func(along float64) color.NRGBA {
		whole, share := math.Modf(along * float64(len(inks)-1))
		return mix(inks[int(whole)], inks[int(whole)+1], share)
	})
}

func mix(a, b color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(float64(a) + (float64(b)-float64(a))*share) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

// meter is a bar that is full at a level of 1.
func (s *sheet) meter(r canvas.Rect, level float64) {
	s.Box(r, r.H/2, rail)
	if level > 0 {
		r.W *= min(level, 1)
		s.Box(r, r.H/2, signal)
	}
}

// scrollBar stands beside some lines, if they are not all that there are.
func (s *sheet) scrollBar(top, height float64, first, shown, all int) {
	if share := height / float64(all); shown < all {
		s.Box(canvas.Rect{X: Width - 7, Y: top + share*float64(first), W: 3, H: share * float64(shown)}, 1.5, rail)
	}
}
