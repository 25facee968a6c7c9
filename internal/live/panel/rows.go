package panel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/scene"
)

func (c column) row(r row) {
	switch {
	case r.group != nil:
		c.fold(*r.group)
	case len(r.Choices) > 0:
		c.choice(r.Param)
	case isColour(r.Param):
		c.colour(r.Param)
	default:
		c.number(r)
	}
}

// fold is the heading of a group. A modulator's has the meter of its source.
func (c column) fold(g group) {
	key, y, right, font := g.key(), c.y+14, float64(Width-padding), notice
	if font.Ink = label.Ink; c.hovered == key {
		font.Ink = strong.Ink
	}
	if c.panel.isFolded(g) {
		c.chevron(padding+4, y, 1, 0, font.Ink)
	} else {
		c.chevron(padding+4, y, 0, 1, font.Ink)
	}
	meters := c.Inputs.Meters[:c.Inputs.Count]
	if i := slices.IndexFunc(meters, func(m Meter) bool { return m.Name == g.source }); i >= 0 {
		c.meter(canvas.Rect{X: right - 40, Y: y - 2, W: 40, H: 4}, meters[i].Level)
		right -= 48
	}
	name := font.Shorten(g.name, right-padding-16)
	c.Text(padding+16, y, name, font, canvas.Left)
	if left := padding + 24 + font.Width(name); left < right {
		c.Box(canvas.Rect{X: left, Y: y, W: right - left, H: 1}, 0, well)
	}
	c.add(widget{Rect: canvas.Rect{X: padding, Y: c.y, W: inner, H: rowHeight}, key: key, act: func(_, _ float64) { c.panel.flipped[key] = !c.panel.flipped[key] }})
	c.y += rowHeight
}

// widgetOf gives a parameter's widget its help, and its way back to the default.
func (c column) widgetOf(p scene.Param) widget {
	return widget{
		key: p.Key, help: p.Help,
		note: func() string {
			note := p.Key
			if len(p.Choices) == 0 && p.Range() != "" {
				note += "  ·  " + WithUnit(p.Range(), p.Unit)
			}
			if initial, err := c.Scene.Default(p.Key); err == nil && !isColour(p) {
				return fmt.Sprintf("%s\nA right click resets it to %s.", note, initial)
			}
			return note + "\nA right click goes back to the palette."
		},
		other: func() {
			if initial, err := c.Scene.Default(p.Key); err == nil {
				c.set(p.Key, initial)
			}
		},
	}
}

func (s *sheet) set(key string, to toml.Value) { s.controls.Send(&scene.Set{Key: key, To: to}) }

// WithUnit puts a unit, if there is one, after a value.
func WithUnit(value, unit string) string {
	if unit == "" || unit[0] == '/' || strings.HasPrefix(unit, "°") {
		return value + unit
	}
	return value + " " + unit
}

func (c column) number(r row) {
	numbers := r.InForce()
	s := slider{widget: c.widgetOf(r.Param), span: spanOf(r.Param), name: caption(r.Name), value: numbers[r.index], live: r.live}
	if len(numbers) > 1 {
		s.name += " " + strconv.Itoa(r.index+1)
	}
	if r.index > 0 {
		s.key += "#" + strconv.Itoa(r.index+1)
	}
	// A value that was typed shows in full, if it is short.
	if s.text = strconv.FormatFloat(s.value, 'f', -1, 64); len(s.text) > 7 {
		s.text = strconv.FormatFloat(Rounded(s.value), 'f', -1, 64)
	}
	if s.control, s.shown = s.key, WithUnit(s.text, r.Unit); len(r.Numbers()) == 0 {
		s.shown = "(" + s.shown + ")" // it is not this zone's own
	}
	last := s.value
	s.act = func(along, _ float64) {
		if to := ValueAt(r.Param, along); to != last {
			last = to
			c.controls.Send(SetNumber(r.Param, r.index, to))
		}
	}
	s.take = func(text string) error { return c.try(typed(r.Param, r.index, text)) }
	c.slider(s)
}

// choice steps through a key's words. If there are many, its middle lists them.
func (c column) choice(p scene.Param) {
	word, n := strings.Trim(p.String(), `"`), len(p.Choices)
	shown, on := word, slices.Index(p.Choices, word)
	switch {
	case p.Key == "look.palette" && len(c.Scene.Look.Colours) > 0:
		shown = "custom"
	case word == "true":
		shown = "on"
	case word == "false":
		shown = "off"
	}
	choose := func(i int) { c.set(p.Key, toml.ParseValue(p.Choices[(i+n)%n])) }
	middle := c.widgetOf(p)
	back, next := middle, middle
	back.act, next.act = func(_, _ float64) { choose(on - 1) }, func(_, _ float64) { choose(on + 1) }
	if middle.act = next.act; n > 3 {
		middle.act = func(_, _ float64) {
			l := &list{key: p.Key, title: caption(p.Name), on: on, choose: choose}
			for _, name := range p.Choices {
				l.items = append(l.items, Item{Name: name})
			}
			c.panel.toggleList(l)
		}
	}
	c.stepper(middle, caption(p.Name), shown, back, next)
}

// colour is a swatch, which opens the picker.
func (c column) colour(p scene.Param) {
	w := c.widgetOf(p)
	w.Rect = canvas.Rect{X: Width - padding - 160, Y: c.y + 4, W: 160, H: 20}
	w.act = func(across, _ float64) { c.panel.pick(p.Key, c.Scene, across) }
	c.Text(padding, c.y+14, caption(p.Name), label, canvas.Left)
	if p.Key == lookColours {
		c.ramp(w.Rect, 6, c.Scene.Look.Ramp())
	} else {
		c.Box(w.Rect, 6, opaque(c.Scene.ColourOf(c.panel.species)))
	}
	c.Outline(w.Rect, 6, 1, rim)
	if c.add(w); c.hovered == w.key {
		c.Outline(w.Rect, 6, 1, strong.Ink)
	}
	c.y += rowHeight
}
