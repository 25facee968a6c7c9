package gpu

import (
	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/resident"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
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
	rules                    *rules.Strands
	bundle                   *device.Buffer
	masses, facings, spare   *device.Buffer
	swing, collide, feedBack *device.Program
}

func newStrands(d *device.Device, r *rules.Strands) (*strands, error) {
	l := r.Layout()
	if err := fitAgents(d, l.Agents, 32*int64(r.Masses), 2); err != nil {
		return nil, err
	}
	f, err := newFlock(d, l, 3)
	if err != nil {
		return nil, err
	}
	s := &strands{flock: f}
	s.bundle, s.masses = s.buffer(device.WordsIn[bundleConstants]()), s.buffer(8*r.Masses*l.Agents)
	s.facings, s.spare = s.buffer(4*l.Agents), s.newAgents()
	return s, nil
}

// Step advances the bundle by one tick.
func (s *strands) Step(turn *rules.Turn) {
	d, aimed := s.device, *turn
	aimed.To = s.rules.Target(turn)
	s.begin(&aimed)
	pass := func(p *device.Program, work device.Work, from *device.Buffer) {
		d.Run(p, work, s.spare.Storage(0), s.masses.Storage(1), s.facings.Storage(2), s.bundle.Uniform(2),
			from.Texels(3, 4), from.Image(3, 4), s.sorted.Texels(4, 4))
		s.agents, s.spare = s.spare, s.agents
	}
	pass(s.swing, device.Each(s.layout.Agents, 64*s.rules.Masses), s.agents)
	s.sort()
	bodies := s.sorted
	for range s.rules.Iterations {
		pass(s.collide, s.each(), bodies)
		bodies = s.agents
	}
	pass(s.feedBack, s.each(), bodies)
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
	s.world = s.world.With("MASSES", r.Masses)
	s.swing, s.collide = s.device.Compute("strands/swing.comp", s.world), s.device.Compute("strands/collide.comp", s.world)
	s.feedBack = s.device.Compute("strands/feed_back.comp", s.world.With("BLINKERED", 0).With("RELATES", 0).With("TEAM", 1))
	return s.device.Err()
}

// Rehearse does nothing: no slider changes a shader.
func (s *strands) Rehearse() {}

// vectors pairs each vector of the facings and the masses, as the device lays them out, with its words in a State.
func (s *strands) vectors(state rules.State, facings, masses []uint32, pair func(resident, plain []uint32)) {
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
	s.vectors(state, facings, masses, func(resident, plain []uint32) { copy(resident, plain) })
	device.Write(s.facings, 0, facings)
	device.Write(s.masses, 0, masses)
}

// State reads the state back.
func (s *strands) State() (rules.State, error) {
	state, facings, masses := s.state(), make([]uint32, s.facings.Words), make([]uint32, s.masses.Words)
	s.facings.Read(0, facings)
	s.masses.Read(0, masses)
	s.vectors(state, facings, masses, func(resident, plain []uint32) { copy(plain, resident) })
	return state, s.device.Err()
}

// Resident returns the buffers.
func (s *strands) Resident() resident.State {
	state := s.resident(s.rules)
	state.Traces, state.Facings = s.masses, s.facings
	return state
}
