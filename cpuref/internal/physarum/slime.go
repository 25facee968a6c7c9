// Package physarum is the slime mould: agents that never see one another, and read and write a trail.
package physarum

import (
	"slices"

	"github.com/throng/throng/internal/host"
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
	copy(s.trail, state.Cells)
	copy(s.visits, state.Traces[copy(s.histogram, state.Traces):])
}

// State returns a copy of the state.
func (s *Sim) State() (rules.State, error) {
	words := make([]uint32, 0, len(s.agents)*rules.SlimeWords)
	for _, a := range s.agents {
		words = append(words, uint32(a.x), uint32(a.y), uint32(a.heading)|(uint32(a.species)<<16))
	}
	return rules.State{Agents: words, Cells: slices.Clone(s.trail), Traces: slices.Concat(s.histogram, s.visits)}, nil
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

func (s *Sim) cellOf(a agent) int32 { return (a.y>>rules.Fraction)*s.Width + (a.x >> rules.Fraction) }

// plane is the index of a species' first cell.
func (s *Sim) plane(species uint8) int32 { return int32(species) * s.Width * s.Height }
