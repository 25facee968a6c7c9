// Package palette holds the named colour ramps, and blends them in Oklab.
package palette

import (
	"fmt"
	"math"
	"regexp"
	"strings"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/throng/throng/internal/msg"
)

// Stored scenes name their palette, so a palette never changes once it is released. Add new ones.
var palettes = []struct{ name, stops string }{
	{"ember", "#030208 #1f0b33 #7a1747 #dd4a24 #ffae42 #fff5d6"},
	{"abyss", "#01040a #05204a #0a5f8f #19b5b8 #9df2d0 #f7fff2"},
	{"mould", "#050603 #1c2409 #55600d #b9ae14 #ffe44d #fffce0"},
	{"orchid", "#05020b #25104f #6b22a0 #d443b4 #ff9fc0 #fff2ea"},
	{"glacier", "#02040a #12203d #33568f #74a3dc #c4e2fa #ffffff"},
	{"aurora", "#02030c #1d1552 #14609a #14b88c #a6f055 #fbffd9"},
	{"coral", "#031017 #0a3b47 #2f7472 #e0705c #ffb591 #fff4e3"},
	{"gilt", "#060403 #2b1a0c #6e4616 #c28e33 #f2d27d #fffbea"},
	{"neon", "#03010d #270a6b #a413b8 #ff4f8b #7fe3ff #f0ffff"},
	{"garnet", "#060102 #33040f #870c1f #dc2f2c #ff9373 #fff0e0"},
	{"verdigris", "#080504 #33200f #41573f #37a18a #9be3c6 #f4fff0"},
	{"dusk", "#0a0c24 #272c66 #70508f #d1758a #fbb87e #fff3cf"},
	{"fern", "#010604 #072a1d #13613a #4fa843 #c2e57a #fbffe6"},
	{"silver", "#030304 #202227 #53575f #969ba3 #d5d8dc #ffffff"},
	{"indigo", "#0c1230 #1b2c66 #3d5a9e #8aa0c6 #d3d6d8 #f7f3e8"},
	{"sepia", "#170d08 #43231a #8a4a2b #c58e5c #e6cda4 #f8efdc"},
}

// Names lists the palettes. The first is the default.
func Names() []string {
	names := make([]string, len(palettes))
	for i, p := range palettes {
		names[i] = p.name
	}
	return names
}

// Ramp is evenly spaced colours, from dark to light.
type Ramp []colorful.Color

// Named returns the palette that has one of Names.
func Named(name string) Ramp {
	for _, p := range palettes {
		if p.name == name {
			return FromHex(strings.Fields(p.stops))
		}
	}
	return nil
}

var hexColour = regexp.MustCompile(`^#?([0-9a-f]{3}|[0-9a-f]{6})$`)

// CleanHex checks a colour and spells it as "#rrggbb".
func CleanHex(text string) (string, error) {
	match := hexColour.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil {
		return "", fmt.Errorf(`takes colours such as "#ff8844", not %q`, msg.Clip(text))
	}
	return Colour("#" + match[1]).Hex(), nil
}

// Colour reads what CleanHex returned.
func Colour(hex string) colorful.Color {
	c, _ := colorful.Hex(hex)
	return c
}

// FromHex makes a ramp of two or more colours that CleanHex returned.
func FromHex(stops []string) Ramp {
	ramp := make(Ramp, len(stops))
	for i, stop := range stops {
		ramp[i] = Colour(stop)
	}
	return ramp
}

// At returns the colour a share t of the way along.
func (r Ramp) At(t float64) colorful.Color {
	place := max(0, min(1, t)) * float64(len(r)-1)
	i := min(int(place), len(r)-2)
	return r[i].BlendOkLab(r[i+1], place-float64(i)).Clamped()
}

// Accent returns the i-th of n distinct colours, spaced round the hues from the ramp's own.
func (r Ramp) Accent(i, n int) colorful.Color {
	_, _, hue := r.At(0.65).OkLch()
	spacing := min(360/float64(n), 150)
	return colorful.OkLch(0.72, 0.16, math.Mod(hue+spacing*float64(i), 360)).Clamped()
}

// Through returns a ramp from dark, by way of the colour, to a pale tint of it.
func Through(dark, c colorful.Color) Ramp {
	white := colorful.Color{R: 1, G: 1, B: 1}
	return Ramp{dark, dark.BlendOkLab(c, 0.3), dark.BlendOkLab(c, 0.68), c, c.BlendOkLab(white, 0.4), c.BlendOkLab(white, 0.85)}
}
