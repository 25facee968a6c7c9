package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/picture/draw"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// bundleConstants is the twin of the uniform block in shaders/strands/world.glsl.
type bundleConstants struct {
	wind    rules.Vector
	salt    uint32
	strands [scene.MaxSpecies]rules.Strand
}

// strands is a flock on springs, on the device. Its agents are the bodies.
type strands struct {
	flock
	rules                  *rules.Strands
	bundle                 *device.Buffer
	masses, facings, spare *device.Buffer
	// defines are those of its passes, and solids is whether they have any compiled in.
	defines device.Defines
	solids  bool
}

func newStrands(d *device.Device, r *rules.Strands) *strands {
	l, s := r.Layout(), &strands{flock: newFlock(d, &r.Flock)}
	s.bundle, s.masses = s.buffer(device.WordsIn[bundleConstants]()), s.buffer(8*r.Masses*l.Agents)
	s.facings, s.spare = s.buffer(4*l.Agents), s.newAgents()
	s.world = s.world.With("MASSES", r.Masses)
	return s
}

// Step advances the bundle by one tick.
func (s *strands) Step(now *rules.Inputs) {
	aimed := *now
	aimed.To = s.rules.Target(now)
	s.begin(&aimed)
	s.passes(s.rules.Iterations)
}

// passes swings the strands, pushes the bodies apart some times, and feeds the result back. Each pass writes the spare bodies.
func (s *strands) passes(iterations int) {
	d := s.device
	d.Run(s.pass("strands/swing.comp"), device.Each(s.layout.Agents, 64*s.rules.Masses),
		s.constants.As("Rules"), s.bundle.As("Bundle"), s.inputs.As("Inputs"), s.agents.As("bodies"), s.masses.As("masses"), s.spare.As("stored"))
	s.agents, s.spare = s.spare, s.agents
	s.sort()
	bodies := s.sorted
	for range iterations {
		d.Run(s.pass("strands/collide.comp"), s.each(),
			s.constants.As("Rules"), s.bundle.As("Bundle"), s.inputs.As("Inputs"), bodies.As("sorted"), s.sorted.As("carried"),
			s.grid.starts().As("starts"), s.spare.As("stored"))
		s.agents, s.spare, bodies = s.spare, s.agents, s.spare
	}
	d.Run(s.pass("strands/feed_back.comp"), s.each(),
		s.constants.As("Rules"), s.bundle.As("Bundle"), s.inputs.As("Inputs"), bodies.As("sorted"), s.sorted.As("carried"),
		s.grid.starts().As("starts"), s.masses.As("masses"), s.facings.As("facings"), s.spare.As("stored"))
	s.agents, s.spare = s.spare, s.agents
}

func (s *strands) pass(file string) device.Shader {
	return device.Compute(file, s.defines).For(s.layout.Agents)
}

// Tune swaps in rules of the same layout.
func (s *strands) Tune(tuned rules.Rules) error {
	r := tuned.(*rules.Strands)
	// Bodies move after they are sorted, so whole cells decide who meets whom.
	if err := s.tune(&r.Flock, 1); err != nil {
		return err
	}
	s.rules = r
	c := bundleConstants{wind: r.Wind, salt: r.Salt}
	copy(c.strands[:], r.Strands)
	device.Put(s.bundle, 0, &c)
	if s.defines == "" || s.solids != r.MayHaveSolids {
		s.solids = r.MayHaveSolids
		s.defines = s.world.If("WRAPS", false).If("SOLIDS", s.solids).If("RELATES", false).If("ALL_ROUND", true)
	}
	return s.device.Err()
}

// Precompile compiles the passes, which no slider changes.
func (s *strands) Precompile(rules.Rules) {
	dry := *s // so that the buffers swap places in a copy
	s.device.Precompile(func() { dry.passes(1) })
}

// vectors pairs each vector of the facings and the masses, as the device lays them out, with its words in a State.
func (s *strands) vectors(state rules.State, facings, masses []uint32, pair func(packed, plain []uint32)) {
	for id := range s.layout.Agents {
		agent := state.Agents[id*s.layout.AgentWords:]
		pair(facings[4*id:][:3], agent[rules.FacingWord:][:3])
		for i := range 2 * s.rules.Masses {
			pair(masses[8*(i/2*s.layout.Agents+id)+4*(i%2):][:3], agent[rules.MassesWord+3*i:][:3])
		}
	}
}

// Load replaces the state.
func (s *strands) Load(state rules.State) {
	s.load(state)
	facings, masses := make([]uint32, s.facings.Words), make([]uint32, s.masses.Words)
	s.vectors(state, facings, masses, func(packed, plain []uint32) { copy(packed, plain) })
	device.Write(s.facings, 0, facings)
	device.Write(s.masses, 0, masses)
}

// State reads the state back.
func (s *strands) State() (rules.State, error) {
	state, facings, masses := s.state(), make([]uint32, s.facings.Words), make([]uint32, s.masses.Words)
	s.facings.Read(0, facings)
	s.masses.Read(0, masses)
	s.vectors(state, facings, masses, func(packed, plain []uint32) { copy(plain, packed) })
	return state, s.device.Err()
}

// Buffers says where the state is now.
func (s *strands) Buffers() draw.Buffers {
	buffers := s.buffers()
	buffers.Masses, buffers.Facings = s.masses, s.facings
	return buffers
}
