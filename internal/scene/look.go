package scene

import (
	"github.com/lucasb-eyer/go-colorful"

	"github.com/throng/throng/internal/scene/palette"
)

// Style is the manner of a Physarum picture.
type Style string

// The styles.
const (
	Glow    Style = "glow"
	Ink     Style = "ink"
	Relief  Style = "relief"
	Count   Style = "count"
	Stipple Style = "stipple"
)

// OnPaper reports whether what is drawn darkens a light background.
func (s Style) OnPaper() bool { return s == Ink || s == Stipple }

// Counts reports whether the agents are drawn, and not their trail.
func (s Style) Counts() bool { return s == Count || s == Stipple }

// Look is how the state is coloured. It never affects the simulation.
type Look struct {
	Style       Style
	Palette     string
	Colours     []string
	Image       string
	Exposure    float64
	Bloom       float64
	Scenery     float64
	Transparent bool

	SlimeLook
	FlockLook
	Heat, Clock bool
}

// lookParams lists the keys under [look] that the models share.
func lookParams(s *Scene) []Param {
	l := &s.Look
	dropColours := func() {
		l.Colours = nil
		for i := range s.Species {
			s.Species[i].Colour = ""
		}
	}
	return []Param{
		choice("palette", &l.Palette, palette.Names()...).then(dropColours).
			help("The colours, by name. Choosing one later drops `colours`, and each species' own."),
		stops("colours", &l.Colours).
			help("Your own colours from dark to light, in place of the palette."),
		path("image", &l.Image).
			help("An image whose colours the agents take, in place of the palette's. It lies where a region shows the same file, or else covers the world."),
		number("exposure", &l.Exposure, 1, 0, 20).slider(0.2, 3).
			help("The brightness."),
		number("bloom", &l.Bloom, 0.3, 0, 4).slider(0, 1.5).
			help("The halo round bright parts."),
		number("scenery", &l.Scenery, 1, 0, 1).slider(0, 1).
			help("How plainly the regions are drawn."),
		toggle("transparent", &l.Transparent, false).
			help("Leaves the background out of a PNG or MOV."),
	}
}

// Ramp returns the look's colours.
func (l *Look) Ramp() palette.Ramp {
	if len(l.Colours) > 0 {
		return palette.FromHex(l.Colours)
	}
	return palette.Named(l.Palette)
}

// ColourOf returns a species' colour: its own, or one that goes with the palette.
func (s *Scene) ColourOf(species int) colorful.Color {
	if hex := s.Species[species].Colour; hex != "" {
		return palette.Colour(hex)
	}
	return s.Look.Ramp().Accent(species, len(s.Species))
}

// Hue returns one of the colours of a species' agents, by a share from 0 to 1. One species takes them from the palette, and several take one hue each.
func (s *Scene) Hue(species int, along float64) colorful.Color {
	ramp := s.Look.Ramp()
	switch {
	case len(s.Species) > 1 || s.Species[species].Colour != "":
		return palette.Through(ramp[0], s.ColourOf(species)).At(0.48 + 0.28*along)
	case s.Look.Style.OnPaper():
		return ramp.At(0.2 * along)
	}
	return ramp.At(0.42 + 0.5*along)
}

// Faded is a scene whose look is dissolving, and its weight in the picture. The scene on show has the weight that all such leave.
type Faded struct {
	Scene  *Scene
	Weight float64
}

// MaxFaded is the most looks that dissolve at once.
const MaxFaded = 7
