package panel

import (
	"fmt"
	"image/color"
	"slices"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/scene/palette"
)

const (
	lookColours = "look.colours"
	// maxStops is as many as the picker will add. A file may have more.
	maxStops = 12
	// pickerParts is the height of all of a picker but its square.
	pickerParts = 148
)

func pickerHeight(most float64) float64 {
	return pickerParts + max(40, min(most-headerHeight-pickerParts, 170))
}

// picker chooses a species' colour, or one at a time of the look's.
type picker struct {
	key   string
	stops []string
	on    int
	// These are kept apart from the stop, which has no hue while it is grey or black.
	hue, saturation, value float64
}

// pick opens the picker at the stop that is some way along a key's colours.
func (p *Panel) pick(key string, s *scene.Scene, along float64) {
	p.list, p.picker = nil, &picker{key: key}
	p.picker.follow(s)
	p.picker.on = int(along*float64(len(p.picker.stops)-1) + 0.5)
}

func (k *picker) hex() string { return colorful.Hsv(k.hue, k.saturation, k.value).Clamped().Hex() }

// follow takes the scene's colours, and reports whether it still has the key.
func (k *picker) follow(s *scene.Scene) bool {
	var species int
	if k.stops = nil; k.key == lookColours {
		for _, stop := range s.Look.Ramp() {
			k.stops = append(k.stops, stop.Hex())
		}
	} else if _, err := fmt.Sscanf(k.key, "species.%d.colour", &species); err == nil && species <= len(s.Species) {
		k.stops = []string{s.ColourOf(species - 1).Hex()}
	} else {
		return false
	}
	if k.on = min(k.on, len(k.stops)-1); k.stops[k.on] != k.hex() {
		k.hue, k.saturation, k.value = palette.Colour(k.stops[k.on]).Hsv()
	}
	return true
}

func (c column) sendStops(k *picker) {
	if k.key == lookColours {
		c.set(k.key, toml.ParseValue(`["`+strings.Join(k.stops, `", "`)+`"]`))
	} else {
		c.set(k.key, toml.String(k.stops[0]))
	}
}

func (c column) changeStop(k *picker, hex string) {
	if hex != k.stops[k.on] {
		k.stops[k.on] = hex
		c.sendStops(k)
	}
}

func (c column) picker(k *picker, squareHeight float64) {
	if k.key == lookColours {
		c.heading("Colours, from dark to light")
	} else {
		c.heading(caption("the colour of " + strings.TrimSuffix(k.key, ".colour")))
	}
	c.swatches(k)

	square := canvas.Rect{X: padding, Y: c.y, W: inner, H: squareHeight}
	pure, now := opaque(colorful.Hsv(k.hue, 1, 1)), opaque(palette.Colour(k.stops[k.on]))
	c.Shade(square, 6, 1, func(along float64) color.NRGBA { return mix(color.NRGBA{255, 255, 255, 255}, pure, along) })
	c.Outline(square, 6, 1, well)
	c.knob(square.X+k.saturation*square.W, square.Y+(1-k.value)*square.H, now)
	c.add(widget{Rect: square, key: "shade", drags: true, act: func(across, down float64) {
		k.saturation, k.value = across, 1-down
		c.changeStop(k, k.hex())
	}})
	c.y += square.H + 4

	c.Shade(canvas.Rect{X: padding, Y: c.y + 9, W: inner, H: 10}, 5, 0, func(along float64) color.NRGBA { return opaque(colorful.Hsv(360*along, 1, 1)) })
	c.knob(padding+inner*k.hue/360, c.y+14, pure)
	c.add(widget{Rect: canvas.Rect{X: padding, Y: c.y, W: inner, H: 28}, key: "hue", drags: true, act: func(along, _ float64) {
		k.hue = min(360*along, 359.9)
		c.changeStop(k, k.hex())
	}})
	c.y += 34
	c.pickerButtons(k)
}

func (c column) knob(x, y float64, ink color.NRGBA) {
	dot := canvas.Rect{X: x - 8, Y: y - 8, W: 16, H: 16}
	c.Box(dot, 8, faded(night, 120))
	c.Box(dot.Inset(1), 7, strong.Ink)
	c.Box(dot.Inset(3), 5, ink)
}

func (c column) swatches(k *picker) {
	pitch := (inner + gap) / float64(len(k.stops))
	for i, stop := range k.stops {
		place := canvas.Rect{X: padding + float64(i)*pitch, Y: c.y, W: max(pitch-gap, 2), H: 28}
		if i == k.on && len(k.stops) > 1 {
			c.Outline(place.Inset(-3), 8, 1.5, accent)
		}
		c.Box(place, 5, opaque(palette.Colour(stop)))
		c.Outline(place, 5, 1, rim)
		c.add(widget{Rect: place, key: fmt.Sprint("stop.", i+1), act: func(_, _ float64) { k.on = i }})
	}
	c.y += 38
}

func (c column) pickerButtons(k *picker) {
	x := float64(padding)
	button := func(key, text, help string, width float64, act func()) {
		c.button(widget{Rect: canvas.Rect{X: x, Y: c.y, W: width, H: 24}, key: key, help: help, act: func(_, _ float64) { act() }}, text, well, label)
		x += width + gap
	}
	button("reset", "Reset", "Go back to the palette.", 56, func() {
		if initial, err := c.Scene.Default(k.key); err == nil {
			c.set(k.key, initial)
		}
	})
	if k.key == lookColours {
		button("fewer", "−", "Take this colour out.", 28, func() {
			if len(k.stops) > 2 {
				k.stops = slices.Delete(k.stops, k.on, k.on+1)
				k.on = min(k.on, len(k.stops)-1)
				c.sendStops(k)
			}
		})
		button("more", "+", "Put in a colour beside this one.", 28, func() {
			if len(k.stops) < maxStops {
				k.on = min(k.on+1, len(k.stops)-1)
				k.stops = slices.Insert(k.stops, k.on, palette.FromHex(k.stops[k.on-1:k.on+1]).At(0.5).Hex())
				c.sendStops(k)
			}
		})
	}
	c.value(widget{key: "hex", help: "Type a colour."}, Width-padding-4, c.y+12, k.stops[k.on], k.stops[k.on], func(text string) error {
		hex, err := palette.CleanHex(text)
		if err != nil {
			return fmt.Errorf("this %w", err)
		}
		c.changeStop(k, hex)
		return nil
	})
}
