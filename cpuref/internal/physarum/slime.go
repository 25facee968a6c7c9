// Package physarum is the slime mould: agents that never see one another, and read and write a trail.
package physarum

import (
	"slices"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// grain is the fewest agents that are worth a goroutine.
const grain = 1 << 12

type point struct{ x, y int32 }

type agent struct {
	point
	heading uint16
	species uint8
	stopped bool // in this step, so that it deposits nothing
}

// Sim is a running Physarum.
type Sim struct {
	*rules.Physarum
	agents []agent
	// trail and visits have a plane of cells for each species.
	trail, spare, visits []uint32
	histogram, births    []uint32
	// Under exclusion, wishes holds where each agent would go, and claims who may have each cell.
	wishes []agent
	claims []uint32
	// These are empty unless the last step used them.
	velocities []point
	memory     []uint32
}

// New returns a slime with no state yet.
func New(r *rules.Physarum) *Sim {
	l := r.Layout()
	s := &Sim{
		Physarum: r, agents: make([]agent, l.Agents), histogram: make([]uint32, l.Planes*rules.SurveyBins),
		trail: make([]uint32, l.Cells()), spare: make([]uint32, l.Cells()), visits: make([]uint32, l.Cells()),
	}
	if r.Exclusive {
		s.wishes, s.claims = make([]agent, l.Agents), make([]uint32, r.Width*r.Height)
	}
	return s
}

// Step advances the slime by one tick.
func (s *Sim) Step(now *rules.Inputs) {
	s.senseRotate(now)
	if s.Exclusive {
		s.exclude(now)
	}
	host.Parallel(len(s.visits), 64*grain, s.deposit)
	s.diffuseDecay()
	s.survey(now)
	s.remember(now)
}

// Tune swaps in rules of the same layout.
func (s *Sim) Tune(r rules.Rules) (err error) {
	s.Physarum = r.(*rules.Physarum)
	s.births, err = s.Births()
	return err
}

func unpack(words []uint32) agent {
	return agent{point: point{int32(words[0]), int32(words[1])}, heading: uint16(words[2]), species: uint8(words[2] >> 16)}
}

// Load replaces the state.
func (s *Sim) Load(state rules.State) {
	for id := range s.agents {
		s.agents[id] = unpack(state.Agents[id*rules.SlimeWords:])
	}
	_, velocities := s.Layout().Velocities(state)
	s.velocities, s.memory = nil, slices.Clone(s.Layout().Memory(state))
	for v := range slices.Chunk(velocities, 2) {
		s.velocities = append(s.velocities, point{int32(v[0]), int32(v[1])})
	}
	copy(s.trail, state.Cells)
	copy(s.visits, state.Traces[copy(s.histogram, state.Traces):])
}

// State returns a copy of the state.
func (s *Sim) State() (rules.State, error) {
	words := make([]uint32, 0, len(s.agents)*rules.SlimeWords+2*len(s.velocities))
	for _, a := range s.agents {
		words = append(words, uint32(a.x), uint32(a.y), uint32(a.heading)|(uint32(a.species)<<16))
	}
	for _, v := range s.velocities {
		words = append(words, uint32(v.x), uint32(v.y))
	}
	return rules.State{Agents: words, Cells: slices.Clone(s.trail), Traces: slices.Concat(s.histogram, s.visits, s.memory)}, nil
}

// Close does nothing: the garbage collector frees a slime.
func (s *Sim) Close() {}

// inside brings a cell's coordinate into the world: round the torus, or to the nearest edge.
func (s *Sim) inside(at, size int32) int32 {
	if uint32(at) < uint32(size) {
		return at
	}
	if s.Bounce {
		return max(0, min(at, size-1))
	}
	return (at%size + size) % size
}

// holds reports whether a place is in the world.
func (s *Sim) holds(p point) bool {
	return uint32(p.x>>rules.Fraction) < uint32(s.Width) && uint32(p.y>>rules.Fraction) < uint32(s.Height)
}

// awayFrom is the way from a place to an agent: the shortest, on a torus.
func (s *Sim) awayFrom(place point, a agent) fixed.Vector {
	way, w, h := fixed.Vector{X: a.x - place.x, Y: a.y - place.y}, s.Width<<rules.Fraction, s.Height<<rules.Fraction
	if s.Bounce {
		return way
	}
	return fixed.Vector{X: fixed.Wrap(way.X+w/2, w) - w/2, Y: fixed.Wrap(way.Y+h/2, h) - h/2}
}

func (p point) cell() point { return point{p.x >> rules.Fraction, p.y >> rules.Fraction} }

func (s *Sim) cellOf(a agent) int32 { return (a.y>>rules.Fraction)*s.Width + (a.x >> rules.Fraction) }

// plane is the index of a species' first cell.
func (s *Sim) plane(species uint8) int32 { return int32(species) * s.Width * s.Height }
