package draw

import (
	"math"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/view"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// How the cells are resampled. The twins are in shaders/physarum/shade.glsl.
const (
	oneToOne = iota
	magnified
	reduced
	exposed
)

// SlimeBuffers are the part of the Buffers that only slime has.
type SlimeBuffers struct {
	Tags, Trail, Visits, Histogram, Masks, Memory, Crumbs *device.Buffer
	// Remembered means that the last step filled the Memory.
	Remembered bool
	// Sim, unless it is nil, lets a look open its shutter.
	Sim Exposer
}

// Exposer is a slime that can show where its agents would go.
type Exposer interface {
	Expose(steps, seed, tick int64, visit func(agents *device.Buffer))
}

// grading is the twin of the uniform block in shaders/slime/levels.comp.
type grading struct{ black, white, floor, detail, counts float32 }

// slimePainter is what drawing a Physarum keeps between frames.
type slimePainter struct {
	grading               grading
	extras                extras
	grades, levels, extra *device.Buffer
	headings, plate       *device.Buffer
	ramps                 [1 + scene.MaxFaded]slimeRamps // for each layer
	// The shaders are for this world.
	world   device.Defines
	shaders map[slimeForm]finishShaders
}

// slimeForm is what frame.frag has compiled in.
type slimeForm struct {
	sampling, parts int
	relief          bool
	lean            slimeLean
}

// slimeLean is what a form leaves out. Its zero value leaves out nothing.
type slimeLean struct{ bare, dull, wraps, opaque bool }

func (s *slimePainter) close() {
	for _, buffer := range []*device.Buffer{s.grades, s.levels, s.extra, s.headings, s.plate} {
		buffer.Close()
	}
	for i := range s.ramps {
		s.ramps[i].buffer.Close()
	}
}

// grade chooses the levels and the colours of slime, flat or not, whose agents are to have a share of the picture. It returns the ramps.
func (p *Painter) grade(l *layer, r *rules.Physarum, detail float64, counts bool) *slimeRamps {
	d, s, look := p.device, &p.slime, &l.styled.Look
	s.prepare(d, l.State.World)
	ramps := &s.ramps[l.index]
	ramps.update(l.styled, len(r.Species))
	s.grading = grading{float32(look.Black), float32(look.White), float32(look.Floor), float32(detail), number(counts)}
	device.Put(s.grades, 0, &s.grading)
	d.Run(device.Compute("slime/levels.comp", s.world), device.Each(len(r.Species), 4*rules.SurveyBins),
		l.State.Rules.As("Rules"), s.grades.As("Grading"), l.State.Slime.Histogram.As("histogram"), s.levels.As("levels"))

	b := &p.block
	b.background, b.wall, b.food, b.light = linear(ramps.background), ramps.wall, ramps.food, ramps.light
	if look.Style.OnPaper() {
		b.paper, b.bloom = 1, 0
	}
	return ramps
}

func (p *Painter) drawSlime(l layer, r *rules.Physarum, flat view.Flat) {
	d, s, look, state, b := p.device, &p.slime, &l.styled.Look, &l.State.Slime, &p.block
	ramps, photo := p.grade(&l, r, look.Detail, look.Style.Counts()), &p.photos[l.index]
	form := slimeForm{samplingOf(flat), s.chooseExtras(&l, r, photo.update(d, &l)), look.Style == scene.Relief, slimeLean{r.Terrain.IsBare(), b.bloom <= 0, !r.Bounce, b.transparent == 0}}
	if p.wants(form.parts&withHeadings != 0) {
		s.sumHeadings(d, &l, r)
	}
	if look.Shutter > 0 && state.Sim != nil {
		p.expose(l, r)
		form.sampling = exposed
	}
	device.Put(s.extra, 0, &s.extras)
	finish := func(shaders finishShaders) {
		p.finish(l, shaders.bright, shaders.frame, l.State.Rules.As("Rules"), s.levels.As("Levels"), s.extra.As("Extras"),
			state.Trail.As("trail"), state.Visits.As("visits"), state.Memory.As("memory"), state.Masks.As("masks"), l.State.Terrain.As("terrain"),
			s.headings.As("headings"), s.plate.As("plate"), ramps.buffer.As("ramps"), photo.frame.As("Photo"), photo.texture.As("photo"))
	}
	finish(s.fastest(d, form))
	for sampling := oneToOne; d.Precompiling() && sampling <= reduced; sampling++ {
		for _, standIn := range (slimeForm{sampling, form.parts, form.relief, form.lean}).standIns() {
			finish(s.shadersOf(standIn))
		}
	}
}

// standIns lists the forms that draw what one does, from the fastest.
func (f slimeForm) standIns() [3]slimeForm {
	return [...]slimeForm{f, {f.sampling, f.parts, f.relief, slimeLean{}}, {f.sampling, withEverything, f.relief, slimeLean{}}}
}

// fastest returns the first of a form's stand-ins that is ready, or its own shaders if none is.
func (s *slimePainter) fastest(d *device.Device, f slimeForm) finishShaders {
	for _, standIn := range f.standIns() {
		if shaders := s.shadersOf(standIn); d.Ready(shaders.frame) {
			return shaders
		}
	}
	return s.shadersOf(f)
}

func (s *slimePainter) shadersOf(f slimeForm) finishShaders {
	shader := func(file string, f slimeForm) device.Shader {
		defines := s.world.With("SAMPLING", f.sampling).With("EXTRAS", f.parts).If("RELIEF", f.relief).If("BARE", f.lean.bare).If("GLOWS", !f.lean.dull).If("OPAQUE", f.lean.opaque)
		if f.lean.wraps {
			defines = defines.If("BOUNCE", false)
		}
		return device.Graphics("physarum/finish.vert", file, defines)
	}
	if _, named := s.shaders[f]; !named {
		s.shaders[f] = finishShaders{shader("physarum/bright.frag", slimeForm{parts: f.parts, lean: slimeLean{bare: true}}), shader("physarum/frame.frag", f)}
	}
	return s.shaders[f]
}

func samplingOf(flat view.Flat) int {
	aligned := math.Abs(math.Remainder(flat.Origin[0], 1))+math.Abs(math.Remainder(flat.Origin[1], 1)) < 1e-3
	switch {
	case flat.Step == 1 && aligned:
		return oneToOne
	case flat.Step <= 1:
		return magnified
	}
	return reduced
}

// prepare makes the buffers, and forgets the shaders of another world.
func (s *slimePainter) prepare(d *device.Device, world device.Defines) {
	if s.grades == nil {
		s.grades, s.levels, s.extra = d.NewBuffer(device.WordsIn[grading]()), d.NewBuffer(8*scene.MaxSpecies), d.NewBuffer(device.WordsIn[extras]())
		s.headings, s.plate = d.NewBuffer(1), d.NewBuffer(1)
		for i := range s.ramps {
			s.ramps[i].buffer = d.NewBuffer(4 * rampSize * scene.MaxSpecies)
		}
	}
	if s.world != world {
		s.world, s.shaders = world, map[slimeForm]finishShaders{}
	}
}
