package draw

import (
	"math"
	"slices"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/palette"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/view"
)

// A ramp has rampSize colours, for levels from 0 to rampTop times white, spaced by their square root.
const (
	rampSize = 1024
	rampTop  = 8
)

// How the cells are resampled. The twins are in shaders/physarum/shade.glsl.
const (
	oneToOne = iota
	magnified
	reduced
)

// grading is the twin of the uniform block in shaders/physarum/levels.comp.
type grading struct{ black, white, floor, detail float32 }

// slimePainter is what drawing a Physarum keeps between frames.
type slimePainter struct {
	grading        grading
	grades, levels *device.Buffer
	ramps          [2]slimeRamps // for each layer
	programs       map[slimeVariant]slimePrograms
}

type slimeVariant struct {
	world    device.Defines
	style    scene.Style
	sampling int
	scenery  bool
}

type slimePrograms struct{ levels, bright, frame *device.Program }

// slimeRamps is the colours of each species, and the look that they were made for.
type slimeRamps struct {
	buffer  *device.Buffer
	look    scene.Look
	colours [scene.MaxSpecies]string
	species int

	background        colorful.Color
	wall, food, light [4]float32
}

func (s *slimePainter) close() {
	for _, b := range []*device.Buffer{s.grades, s.levels, s.ramps[0].buffer, s.ramps[1].buffer} {
		b.Close()
	}
}

func (p *Painter) drawSlime(l layer, r *rules.Physarum, flat view.Flat) {
	d, s, look := p.device, &p.slime, &l.dress.Look
	if s.programs == nil {
		s.programs = map[slimeVariant]slimePrograms{}
		s.grades, s.levels = d.NewBuffer(device.WordsIn[grading]()), d.NewBuffer(4*scene.MaxSpecies)
		for i := range s.ramps {
			s.ramps[i].buffer = d.NewBuffer(4 * rampSize * scene.MaxSpecies)
		}
	}
	variant := slimeVariant{l.State.Defines, look.Style, reduced, r.Terrain.Cells != nil}
	if aligned := math.Abs(math.Remainder(flat.Origin[0], 1))+math.Abs(math.Remainder(flat.Origin[1], 1)) < 1e-3; flat.Step == 1 && aligned {
		variant.sampling = oneToOne
	} else if flat.Step <= 1 {
		variant.sampling = magnified
	}
	programs, ramps := s.programsFor(d, variant), &s.ramps[l.index]
	ramps.update(l.dress, len(r.Species))

	s.grading = grading{float32(look.Black), float32(look.White), float32(look.Floor), float32(look.Detail)}
	device.Put(s.grades, 0, &s.grading)
	d.Run(programs.levels, device.Each(len(r.Species), 4*rules.SurveyBins), s.levels.Storage(0), l.State.Traces.Texels(1, 4), s.grades.Uniform(3))
	p.bindSlime(l.Frame, ramps)

	b := &p.block
	b.background, b.wall, b.food, b.light = linear(ramps.background), ramps.wall, ramps.food, ramps.light
	if look.Style == scene.Ink {
		b.paper, b.bloom = 1, 0
	}
	p.finish(l, programs.bright, programs.frame)
}

func (p *Painter) bindSlime(f *Frame, ramps *slimeRamps) {
	p.device.Bind(p.slime.levels.Uniform(3), f.State.Cells.Singly(1), f.State.Visits.Singly(2), ramps.buffer.Texels(rampPoint, 4))
}

func (s *slimePainter) programsFor(d *device.Device, v slimeVariant) slimePrograms {
	programs, ok := s.programs[v]
	if !ok {
		scenery := v.world.If("SCENERY", v.scenery)
		programs = slimePrograms{
			levels: d.Compute("physarum/levels.comp", v.world),
			bright: d.Graphics("draw/screen.vert", "physarum/bright.frag", v.world.With("SCENERY", 0).With("SAMPLING", oneToOne).With("RELIEF", 0)),
			frame:  d.Graphics("draw/screen.vert", "physarum/frame.frag", scenery.With("SAMPLING", v.sampling).If("RELIEF", v.style == scene.Relief)),
		}
		s.programs[v] = programs
	}
	return programs
}

func (r *slimeRamps) update(dress *scene.Scene, species int) {
	var colours [scene.MaxSpecies]string
	for i := range species {
		colours[i] = dress.Species[i%len(dress.Species)].Colour
	}
	look, was := &dress.Look, &r.look
	if species == r.species && colours == r.colours && look.Style == was.Style && look.Palette == was.Palette &&
		slices.Equal(look.Colours, was.Colours) && look.Exposure == was.Exposure && look.Contrast == was.Contrast && look.White == was.White {
		return
	}
	r.look, r.colours, r.species = *look, colours, species

	ramp := look.Ramp()
	dark, light := ramp[0], ramp[len(ramp)-1]
	r.background = dark
	if look.Style == scene.Ink {
		r.background = light
	}
	grey := r.background.BlendOkLab(ramp.At(0.5), 0.25).BlendOkLab(colorful.Color{R: 0.5, G: 0.5, B: 0.52}, 0.3)
	r.wall, r.food, r.light = tint(grey.Clamped(), 1), tint(palette.Colour("#ff6a4d"), 0.9), tint(palette.Colour("#7f9cff"), 0.03)

	for i := range species {
		own := ramp
		if colours[i] != "" || len(dress.Species) > 1 {
			if own = palette.Through(dark, dress.ColourOf(i%len(dress.Species))); look.Style == scene.Ink {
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
		if look.Style == scene.Ink {
			colour = linear(ramp.At(1 - along))
		}
		for c := range colour {
			passes := (1 - colour[c]) / max(1-dark[c], 1e-3)
			if look.Style == scene.Ink {
				passes = colour[c] / max(paper[c], 1e-3)
			}
			table[i][c] = float32(-math.Log(max(float64(passes), 0.004)))
		}
		table[i][3] = float32(along)
	}
	return table
}
