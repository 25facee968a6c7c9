package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/resident"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
)

// slimeConstants is the twin of the uniform block in shaders/physarum/world.glsl.
type slimeConstants struct {
	keep, cap  uint32
	blurRadius int32
	reciprocal uint32
	weights    [20]uint32
	species    [scene.MaxSpecies]rules.Slime
}

// slime is a Physarum on the device.
type slime struct {
	base
	rules  *rules.Physarum
	layout rules.Layout
	shape  slimeShape
	pitch  int // the width, padded to whole bands

	agents, spareAgents *device.Buffer
	tags, spareTags     *device.Buffer
	trail, spareTrail   *device.Buffer
	visits, claims      *device.Buffer
	histogram           *device.Buffer
	responses, births   *device.Buffer
	grid                *grid

	copiedBirths *uint32
	unsorted     int // steps since the agents were sorted
	passes       slimePasses
}

func newSlime(d *device.Device, r *rules.Physarum) (*slime, error) {
	l, shape := r.Layout(), slimeShapeFor(d)
	pitch := ((l.Width-1)>>shape.bandShift + 1) << shape.bandShift
	cells := pitch * l.Height * l.Planes
	if err := fitAgents(d, l.Agents, 8, 1); err != nil {
		return nil, err
	}
	if err := fitCells(d, int64(cells)); err != nil {
		return nil, err
	}
	s := &slime{base: newBase(d, device.WordsIn[slimeConstants]()), layout: l, shape: shape, pitch: pitch}
	s.agents, s.spareAgents = s.buffer(2*(l.Agents+3)&^7), s.buffer(2*(l.Agents+3)&^7)
	s.tags, s.spareTags = s.buffer(l.Agents), s.buffer(l.Agents)
	s.trail, s.spareTrail, s.visits = s.buffer(cells), s.buffer(cells), s.buffer(cells)
	s.histogram = s.buffer(l.Planes * rules.SurveyBins)
	s.responses = s.buffer(l.Planes * rules.ResponseLevels * device.WordsIn[rules.Motion]())
	s.births, s.claims = s.buffer(1), s.buffer(max(1, l.Variant*pitch*l.Height))
	s.grid = s.newGrid(l.Agents, pitch>>shape.tileShift*((l.Height-1)>>shape.tileShift+1))
	return s, nil
}

// Step advances the slime by one tick.
func (s *slime) Step(turn *rules.Turn) {
	s.begin(turn)
	if s.unsorted++; s.unsorted >= s.shape.sortEvery {
		s.sort()
	}
	s.visits.Clear()
	s.senseRotate(s.passes.mover.pick(turn.Gesture != rules.Idle))
	s.diffuseDecay(s.passes.diffusers)
	if due, _ := rules.Surveys(turn.Tick); due {
		s.survey()
	}
}

// Tidy makes the next step sort the agents.
func (s *slime) Tidy() { s.unsorted = s.shape.sortEvery }

func (s *slime) sort() {
	s.device.Bind(s.agents.Texels(3, 2), s.tags.Singly(4))
	s.grid.sort(s.passes.count, s.passes.scatter, 12, s.spareAgents.Storage(0), s.spareTags.Storage(1))
	s.agents, s.spareAgents, s.tags, s.spareTags = s.spareAgents, s.agents, s.spareTags, s.tags
	s.unsorted = 0
}

func (s *slime) senseRotate(mover *device.Program) {
	d, l := s.device, &s.layout
	if s.rules.Exclusive {
		s.claims.Clear()
	}
	// Besides the agents, it reads the trail, and reads and writes the visits.
	work := device.Work{Items: (l.Agents + 3) / 4, Bytes: 20*int64(l.Agents) + 12*min(l.Cells(), int64(l.Agents))}
	d.Run(mover, work, s.spareAgents.Storage(0), s.visits.Image(1, 1), s.visits.Storage(1), s.claims.Image(2, 1), s.trail.Storage(2),
		s.agents.Texels(3, 4), s.tags.Texels(4, 4), s.trail.Singly(5), s.responses.Texels(6, 4), s.births.Texels(7, 2))
	if s.rules.Exclusive {
		d.Run(s.passes.exclude, device.Each(l.Agents, 36), s.claims.Singly(2), s.agents.Texels(3, 2), s.tags.Singly(4))
	}
	s.agents, s.spareAgents = s.spareAgents, s.agents
}

func (s *slime) diffuseDecay(passes []diffuser) {
	bytes := 12 * s.layout.Cells()
	for _, pass := range passes {
		s.device.Run(pass.program, device.Work{Items: pass.items, Bytes: bytes}, s.spareTrail.Image(0, 4), s.spareTrail.Storage(0),
			s.trail.Singly(1), s.visits.Singly(2), s.trail.Texels(3, 4), s.visits.Texels(4, 4))
		s.trail, s.spareTrail, bytes = s.spareTrail, s.trail, 8*s.layout.Cells() // only the first reads the visits
	}
}

func (s *slime) survey() {
	l := &s.layout
	s.device.Run(s.passes.fade, device.Each(l.Planes*rules.SurveyBins, 8), s.histogram.Storage(0))
	s.device.Run(s.passes.survey, device.Each(l.Planes*min(l.Width*l.Height, rules.SurveySamples), 4), s.trail.Singly(1))
}

// Tune swaps in rules of the same layout.
func (s *slime) Tune(tuned rules.Rules) error {
	r := tuned.(*rules.Physarum)
	if err := s.copyTerrain(r.Terrain); err != nil {
		return err
	}
	s.rules = r
	c := slimeConstants{keep: r.Keep, cap: r.Cap, blurRadius: r.BlurRadius, reciprocal: rules.Reciprocal(uint32(2*r.BlurRadius + 1))}
	weights := r.Weights()
	copy(c.weights[:], weights[:])
	copy(c.species[:], r.Species)
	device.Put(s.constants, 0, &c)
	for kind := range r.Species {
		device.Put(s.responses, kind*rules.ResponseLevels*device.WordsIn[rules.Motion](), &r.Species[kind].Motion)
	}
	device.Write(s.responses, 0, r.Responses)
	births, err := r.Births()
	if err != nil {
		return err
	}
	if births != nil && s.copiedBirths != &births[0] {
		s.free(s.births)
		s.births, s.copiedBirths = s.buffer(2*s.layout.Agents), &births[0]
		writeSlimes(s.births, nil, births)
	}
	s.choosePasses()
	return s.device.Err()
}

// Resident returns the buffers.
func (s *slime) Resident() resident.State {
	return resident.State{
		Rules: s.rules, Defines: s.passes.world, Constants: s.constants,
		Cells: s.trail, Visits: s.visits, Traces: s.histogram, Terrain: s.ground,
	}
}
