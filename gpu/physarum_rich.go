package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// richConstants is the twin of the uniform block in shaders/physarum/rich.glsl.
type richConstants struct {
	zoneCount, flowCount, coasts, ownGrounds int32
	characters                               [scene.MaxSpecies]rules.Character
	brush                                    rules.Character
	zones                                    [scene.MaxZones]rules.Zone
	flows                                    [scene.MaxFlows]rules.Flow
}

// richFeatures are what a lean shader of the rich rule has compiled in. That file says what they mean.
type richFeatures struct {
	zones, flows, flowKinds         int
	coasts, holds, samples, starves bool
}

func richFeaturesOf(r *rules.Physarum) richFeatures {
	f := richFeatures{zones: len(r.Zones), flows: len(r.Flows), coasts: r.Coasts, holds: r.Holds}
	for _, flow := range r.Flows {
		f.flowKinds |= 1 << flow.Kind
	}
	for _, kind := range r.Species {
		f.samples, f.starves = f.samples || kind.Rule == rules.Sampling, f.starves || kind.Hunger > 0
	}
	for _, zone := range r.Zones {
		f.samples = f.samples || zone.Character.Rule == rules.Sampling
	}
	return f
}

// sensing are the switches that a volume has too.
func (f richFeatures) sensing() device.Defines {
	return device.Defines("").If("HOLDS", f.holds).If("SAMPLES", f.samples).If("STARVES", f.starves)
}

func (f richFeatures) defines() device.Defines {
	return f.sensing().With("ZONES", f.zones).With("FLOWS", f.flows).With("FLOW_KINDS", f.flowKinds).With("WAVES", 0).If("COASTS", f.coasts)
}

// optional is a buffer that takes memory only once a step has used it, and that a step which does not use it forgets.
type optional struct {
	*device.Buffer
	inUse bool
}

// use says whether this step needs an optional buffer of so many words. If it has just come into use, it holds zeros.
func (b *base) use(o *optional, words int, needed bool) {
	switch {
	case needed && o.Words < words:
		b.free(o.Buffer)
		o.Buffer = b.buffer(words)
	case needed && !o.inUse:
		o.Clear()
	}
	o.inUse = needed
}

func (s *slime) useVelocities(needed bool) {
	s.use(&s.velocities, s.layout.VelocityWords, needed)
	s.use(&s.spareVelocities, s.layout.VelocityWords, needed)
}

func (s *slime) copyRich() {
	r := s.rules
	c := richConstants{
		zoneCount: int32(len(r.Zones)), flowCount: int32(len(r.Flows)), coasts: rules.Flag(r.Coasts), ownGrounds: rules.Flag(r.Terrain.Own != nil), brush: r.Brush,
	}
	copy(c.characters[:], r.Characters)
	copy(c.zones[:], r.Zones)
	copy(c.flows[:], r.Flows)
	device.Put(s.rich, 0, &c)
	s.copyTo(&s.masks, r.Masks)
}

// moveRichly is senseRotate for the rich rule, which needs so many buffers that it moves the agents in place.
func (s *slime) moveRichly(move device.Shader) {
	d, l := s.device, &s.layout
	agents, marks := s.agents, s.visits
	if s.visits.Clear(); s.rules.Exclusive {
		agents, marks = s.spareAgents, s.claims
		agents.CopyFrom(s.agents)
		marks.Clear()
	}
	d.Run(move, device.Work{Items: l.Agents, Bytes: 20*int64(l.Agents) + 12*int64(min(l.PlaneCells(), l.Agents))},
		s.constants.As("Rules"), s.rich.As("Rich"), s.inputs.As("Inputs"), agents.As("agents"), s.velocities.As("velocities"), s.tags.As("tags"),
		s.trail.As("trail"), s.ground.As("terrain"), s.masks.As("masks"), s.births.As("births"), marks.As("marks"))
	if s.rules.Exclusive {
		s.exclude()
		s.agents, s.spareAgents = s.spareAgents, s.agents
	}
}

func (s *slime) sortVelocities() {
	if !s.velocities.inUse && !s.device.Precompiling() {
		return
	}
	s.device.Run(device.Compute("physarum/scatter_velocities.comp", s.tiles), device.Each(s.layout.Agents, 32),
		s.constants.As("Rules"), s.agents.As("agents"), s.grid.starts().As("starts"), s.grid.ranks.As("ranks"),
		s.velocities.As("velocities"), s.spareVelocities.As("sortedVelocities"))
	s.velocities, s.spareVelocities = s.spareVelocities, s.velocities
}

func (s *slime) saturate() {
	s.device.Run(device.Compute("physarum/saturate.comp", s.world), device.Each(s.trail.Words/4, 48),
		s.constants.As("Rules"), s.trail.As("trail"), s.visits.As("visits"), s.spareTrail.As("next"))
	s.trail, s.spareTrail = s.spareTrail, s.trail
}

func (s *slime) remember() {
	s.device.Run(device.Compute("physarum/remember.comp", s.world), device.Each(s.trail.Words/4, 96),
		s.constants.As("Rules"), s.result().As("trail"), s.visits.As("visits"), s.memory.As("memory"))
}
