package draw

import (
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/scene/palette"
)

// A ramp has rampSize colours, for levels from 0 to rampTop times white, spaced by their square root.
const (
	rampSize = 1024
	rampTop  = 8
)

// slimeRamps is the colours of each species, and the look that they were made for.
type slimeRamps struct {
	buffer  *device.Buffer
	look    scene.Look
	colours [scene.MaxSpecies]string
	species int

	background        colorful.Color
	wall, food, light [4]float32
}

func (r *slimeRamps) update(styled *scene.Scene, species int) {
	var colours [scene.MaxSpecies]string
	for i := range species {
		colours[i] = styled.Species[i%len(styled.Species)].Colour
	}
	look, was := &styled.Look, &r.look
	if species == r.species && colours == r.colours && look.Style == was.Style && look.Palette == was.Palette &&
		slices.Equal(look.Colours, was.Colours) && look.Exposure == was.Exposure && look.Contrast == was.Contrast && look.White == was.White {
		return
	}
	r.look, r.colours, r.species = *look, colours, species

	ramp := look.Ramp()
	dark, light := ramp[0], ramp[len(ramp)-1]
	r.background = dark
	if look.Style.OnPaper() {
		r.background = light
	}
	grey := r.background.BlendOkLab(ramp.At(0.5), 0.25).BlendOkLab(colorful.Color{R: 0.5, G: 0.5, B: 0.52}, 0.3)
	r.wall, r.food, r.light = tint(grey.Clamped(), 1), tint(palette.Colour("#ff6a4d"), 0.9), tint(palette.Colour("#7f9cff"), 0.03)

	for i := range species {
		own := ramp
		if colours[i] != "" || len(styled.Species) > 1 {
			if own = palette.Through(dark, styled.ColourOf(i%len(styled.Species))); look.Style.OnPaper() {
				own = palette.Ramp{own[2], own[3], own[3].BlendOkLab(light, 0.55), light}
			}
		}
		device.Write(r.buffer, 4*rampSize*i, bake(own, look))
	}
}

// bake tabulates what a level adds to a pixel: light that the tone curve turns back into the ramp's
// colour or, for ink, the density that does the same on paper. The fourth number is a height for relief.
func bake(ramp palette.Ramp, look *scene.Look) [][4]float32 {
	table := make([][4]float32, rampSize)
	dark, paper := linear(ramp[0]), linear(ramp[len(ramp)-1])
	for i := range table {
		level := math.Pow(rampTop*math.Pow(float64(i)/(rampSize-1), 2), look.Contrast) * look.Exposure
		along := 1 - math.Exp(-1.7*level)
		if look.White > 0 {
			along = min(level, 1)
		}
		colour := linear(ramp.At(along))
		if look.Style.OnPaper() {
			colour = linear(ramp.At(1 - along))
		}
		for c := range colour {
			passes := (1 - colour[c]) / max(1-dark[c], 1e-3)
			if look.Style.OnPaper() {
				passes = colour[c] / max(paper[c], 1e-3)
			}
			table[i][c] = float32(-math.Log(max(float64(passes), 0.004)))
		}
		table[i][3] = float32(along)
	}
	return table
}
