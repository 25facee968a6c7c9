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
)

// SlimeBuffers are the part of the Buffers that only slime has.
type SlimeBuffers struct{ Trail, Visits, Histogram *device.Buffer }

// grading is the twin of the uniform block in shaders/physarum/levels.comp.
type grading struct{ black, white, floor, detail float32 }

// slimePainter is what drawing a Physarum keeps between frames.
type slimePainter struct {
	grading        grading
	grades, levels *device.Buffer
	ramps          [1 + scene.MaxFaded]slimeRamps // for each layer
	// The shaders are for this world.
	world  device.Defines
	frames map[slimeForm]device.Shader
	bright device.Shader
}

// slimeForm is what frame.frag has compiled in.
type slimeForm struct {
	sampling     int
	relief, bare bool
}

func (s *slimePainter) close() {
	s.grades.Close()
	s.levels.Close()
	for i := range s.ramps {
		s.ramps[i].buffer.Close()
	}
}

func (p *Painter) drawSlime(l layer, r *rules.Physarum, flat view.Flat) {
	d, s, look := p.device, &p.slime, &l.styled.Look
	s.prepare(d, l.State.World)
	ramps := &s.ramps[l.index]
	ramps.update(l.styled, len(r.Species))
	s.grading = grading{float32(look.Black), float32(look.White), float32(look.Floor), float32(look.Detail)}
	device.Put(s.grades, 0, &s.grading)
	d.Run(device.Compute("physarum/levels.comp", s.world), device.Each(len(r.Species), 4*rules.SurveyBins),
		l.State.Rules.As("Rules"), s.grades.As("Grading"), l.State.Slime.Histogram.As("histogram"), s.levels.As("levels"))

	b := &p.block
	b.background, b.wall, b.food, b.light = linear(ramps.background), ramps.wall, ramps.food, ramps.light
	if look.Style == scene.Ink {
		b.paper, b.bloom = 1, 0
	}
	finish := func(frame device.Shader) {
		p.finish(l, s.bright, frame, l.State.Rules.As("Rules"), s.levels.As("Levels"),
			l.State.Slime.Trail.As("trail"), l.State.Slime.Visits.As("visits"), l.State.Terrain.As("terrain"), ramps.buffer.As("ramps"))
	}
	form := slimeForm{samplingOf(flat), look.Style == scene.Relief, r.Terrain.Cells == nil}
	finish(d.Prefer(s.frames[form], s.frames[slimeForm{form.sampling, form.relief, false}]))
	for other, frame := range s.frames {
		// A form that is not bare can stand in for one that is.
		if d.Precompiling() && (!other.bare || (form.bare && other.relief == form.relief)) {
			finish(frame)
		}
	}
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

// prepare makes the buffers, and names the shaders for a world.
func (s *slimePainter) prepare(d *device.Device, world device.Defines) {
	if s.grades == nil {
		s.grades, s.levels = d.NewBuffer(device.WordsIn[grading]()), d.NewBuffer(4*scene.MaxSpecies)
		for i := range s.ramps {
			s.ramps[i].buffer = d.NewBuffer(4 * rampSize * scene.MaxSpecies)
		}
	}
	if s.world == world {
		return
	}
	shader := func(file string, f slimeForm) device.Shader {
		return device.Graphics("draw/screen.vert", file, world.With("SAMPLING", f.sampling).If("RELIEF", f.relief).If("BARE", f.bare))
	}
	s.world, s.frames, s.bright = world, map[slimeForm]device.Shader{}, shader("physarum/bright.frag", slimeForm{bare: true})
	for _, sampling := range []int{oneToOne, magnified, reduced} {
		for _, f := range []slimeForm{{sampling, false, false}, {sampling, false, true}, {sampling, true, false}, {sampling, true, true}} {
			s.frames[f] = shader("physarum/frame.frag", f)
		}
	}
}
