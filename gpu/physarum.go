package gpu

import (
	"cmp"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// slimeConstants is the twin of the uniform block in shaders/physarum/world.glsl.
type slimeConstants struct {
	keep, cap         uint32
	blurRadius        int32
	reciprocal        uint32
	blurKind, bounces int32
	depositPower      uint32
	_                 int32
	weights           [20]uint32
	species           [scene.MaxSpecies]rules.Slime
}

// slime is a Physarum on the device.
type slime struct {
	base
	rules  *rules.Physarum
	layout rules.Layout
	shape  slimeShape
	pitch  int // the width, padded to whole bands

	agents, spareAgents                 *device.Buffer
	tags, spareTags                     *device.Buffer
	trail, spareTrail                   *device.Buffer
	visits, claims                      *device.Buffer
	histogram                           *device.Buffer
	responses, births                   *device.Buffer
	grid                                *grid
	rich                                *device.Buffer
	masks                               mirror
	velocities, spareVelocities, memory optional

	copiedBirths    *uint32
	copiedResponses *rules.Motion
	unsorted        int // steps since the agents were sorted

	world, tiles device.Defines
	passes       slimePasses
}

func newSlime(d *device.Device, r *rules.Physarum) *slime {
	l, shape := r.Layout(), slimeShapeFor(d)
	pitch := shape.pitch(l.Width)
	cells := pitch * l.Height * l.Planes
	s := &slime{base: newBase(d, device.WordsIn[slimeConstants]()), layout: l, shape: shape, pitch: pitch}
	s.agents, s.spareAgents = s.buffer(2*(l.Agents+3)&^7), s.buffer(2*(l.Agents+3)&^7)
	s.tags, s.spareTags = s.buffer(l.Agents), s.buffer(l.Agents)
	s.trail, s.spareTrail, s.visits = s.buffer(cells), s.buffer(cells), s.buffer(cells)
	s.histogram = s.buffer(l.Planes * rules.SurveyBins)
	s.responses = s.buffer(l.Planes * rules.ResponseLevels * device.WordsIn[rules.Motion]())
	s.births, s.claims = s.buffer(1), s.buffer(max(1, l.Variant*pitch*l.Height))
	s.rich = s.buffer(device.WordsIn[richConstants]())
	s.velocities.Buffer, s.spareVelocities.Buffer, s.memory.Buffer = s.buffer(1), s.buffer(1), s.buffer(1)
	s.grid = s.newGrid(l.Agents, (pitch>>tileShift)*(((l.Height-1)>>tileShift)+1))
	s.world = terrainDefines(r.Terrain).With("WIDTH", l.Width).With("HEIGHT", l.Height).With("SPECIES", l.Planes).With("BAND_SHIFT", shape.bandShift)
	s.tiles = s.world.With("TILE_SHIFT", tileShift)
	return s
}

// Step advances the slime by one tick.
func (s *slime) Step(now *rules.Inputs) {
	s.begin(now)
	s.useVelocities(s.rules.Coasts)
	if s.unsorted++; s.unsorted >= sortEvery {
		s.sort()
	}
	s.move(now)
	s.layTrail()
	if due, _ := rules.Surveys(now.Tick); due {
		s.survey()
	}
	if s.use(&s.memory, 2*s.trail.Words, now.Remembers != 0); s.memory.inUse {
		s.remember()
	}
}

func (s *slime) move(now *rules.Inputs) {
	switch p := &s.passes; {
	case now.HasWaves():
		s.moveRichly(p.generalRich)
	case s.rules.IsRich(now):
		s.moveRichly(s.leanOrGeneral(now, p.leanRich, p.generalRich))
	default:
		s.senseRotate(s.leanOrGeneral(now, p.leanMove, p.generalMove))
	}
}

// SortNext makes the next step sort the agents.
func (s *slime) SortNext() { s.unsorted = sortEvery }

func (s *slime) sort() {
	d, g := s.device, s.grid
	g.clear()
	d.Run(device.Compute("physarum/count.comp", s.tiles), device.Each(s.layout.Agents, 12),
		s.constants.As("Rules"), s.agents.As("agents"), g.counts().As("counts"), g.ranks.As("ranks"))
	g.scan()
	if s.velocities.inUse || d.Precompiling() {
		s.sortVelocities()
	}
	d.Run(device.Compute("physarum/scatter.comp", s.tiles), device.Each(s.layout.Agents, 28),
		s.constants.As("Rules"), s.agents.As("agents"), s.tags.As("tags"), g.starts().As("starts"), g.ranks.As("ranks"),
		s.spareAgents.As("sortedAgents"), s.spareTags.As("sortedTags"))
	s.agents, s.spareAgents, s.tags, s.spareTags = s.spareAgents, s.agents, s.spareTags, s.tags
	s.unsorted = 0
}

// senseRotate moves the agents, and counts their visits. Under exclusion they first claim cells, and a second pass grants them.
func (s *slime) senseRotate(move device.Shader) {
	d, l := s.device, &s.layout
	marks := s.visits.As("visits")
	if s.visits.Clear(); s.rules.Exclusive {
		s.claims.Clear()
		marks = s.claims.As("claims")
	}
	// Besides the agents, it reads the trail, and reads and writes the visits.
	d.Run(move, device.Work{Items: (l.Agents + 3) / 4, Bytes: 20*int64(l.Agents) + 12*min(l.Cells(), int64(l.Agents))},
		s.constants.As("Rules"), s.inputs.As("Inputs"), s.agents.As("agents"), s.tags.As("tags"), s.trail.As("trail"),
		s.ground.As("terrain"), s.responses.As("responses"), s.births.As("births"), s.spareAgents.As("moved"), marks)
	if s.rules.Exclusive {
		s.exclude()
	}
	s.agents, s.spareAgents = s.spareAgents, s.agents
}

// exclude grants the wishes in the spare agents.
func (s *slime) exclude() {
	s.device.Run(device.Compute("physarum/exclude.comp", s.world), device.Each(s.layout.Agents, 36),
		s.constants.As("Rules"), s.inputs.As("Inputs"), s.agents.As("agents"), s.tags.As("tags"), s.claims.As("claims"),
		s.spareAgents.As("wishes"), s.visits.As("visits"))
}

func (s *slime) layTrail() {
	if s.rules.Saturates() {
		s.saturate()
	}
	s.diffuseDecay(s.fastestBlur())
}

func (s *slime) diffuseDecay(passes []blurPass) {
	bytes := 12 * s.layout.Cells()
	for _, pass := range passes {
		s.device.Run(pass.shader, device.Work{Items: pass.items, Bytes: bytes},
			s.constants.As("Rules"), s.trail.As("trail"), s.trail.As("trailQuads"), s.visits.As("visits"), s.visits.As("visitQuads"),
			s.ground.As("terrain"), s.spareTrail.As("next"))
		s.trail, s.spareTrail, bytes = s.spareTrail, s.trail, 8*s.layout.Cells() // only the first reads the visits
	}
}

func (s *slime) survey() {
	d, l := s.device, &s.layout
	d.Run(device.Compute("physarum/fade.comp", ""), device.Each(l.Planes*rules.SurveyBins, 8),
		s.inputs.As("Inputs"), s.histogram.As("histogram"))
	d.Run(device.Compute("physarum/survey.comp", s.world), device.Each(l.Planes*min(l.Width*l.Height, rules.SurveySamples), 4),
		s.constants.As("Rules"), s.inputs.As("Inputs"), s.trail.As("trail"), s.histogram.As("histogram"))
}

// Tune swaps in rules of the same layout.
func (s *slime) Tune(tuned rules.Rules) error {
	r := tuned.(*rules.Physarum)
	births, err := r.Births()
	if err = cmp.Or(err, s.copyTerrain(r.Terrain), fitCells(s.device, int64(len(r.Masks)))); err != nil {
		return err
	}
	s.rules = r
	s.copyConstants()
	s.copyRich()
	if births != nil && s.copiedBirths != &births[0] {
		s.free(s.births)
		s.births, s.copiedBirths = s.buffer(2*s.layout.Agents), &births[0]
		writeSlimes(s.births, nil, births)
	}
	if features := featuresOf(r); features != s.passes.features {
		s.passes = s.passesFor(features)
	}
	return s.device.Err()
}

func (s *slime) copyConstants() {
	r := s.rules
	c := slimeConstants{
		keep: r.Keep, cap: r.Cap, blurRadius: r.BlurRadius, reciprocal: rules.Reciprocal(uint32(2*r.BlurRadius + 1)),
		blurKind: int32(blurKind(r.Blur)), bounces: rules.Flag(r.Bounce), depositPower: r.DepositPower,
	}
	weights := rules.GaussianWeights(r.BlurRadius)
	copy(c.weights[:], weights[:])
	copy(c.species[:], r.Species)
	for i := 0; r.Saturates() && i < len(r.Species); i++ {
		c.species[i].MostVisits = 0 // so that the blur adds nothing to what saturate has
	}
	device.Put(s.constants, 0, &c)
	switch {
	case r.Responses == nil:
		// Shaders then read each species' first row.
		for kind := range r.Species {
			device.Put(s.responses, kind*rules.ResponseLevels*device.WordsIn[rules.Motion](), &r.Species[kind].Motion)
		}
		s.copiedResponses = nil
	case s.copiedResponses != &r.Responses[0]:
		device.Write(s.responses, 0, r.Responses)
		s.copiedResponses = &r.Responses[0]
	}
}

// Buffers says where the state is now.
func (s *slime) Buffers() draw.Buffers {
	return draw.Buffers{World: s.world, Rules: s.constants, Terrain: s.ground, Agents: s.agents, Slime: draw.SlimeBuffers{
		Tags: s.tags, Trail: s.trail, Visits: s.visits, Histogram: s.histogram, Masks: s.masks.Buffer, Memory: s.memory.Buffer, Remembered: s.memory.inUse, Sim: s,
	}}
}
