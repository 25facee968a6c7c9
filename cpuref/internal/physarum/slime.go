// Package physarum is the slime mould: agents that never see one another, and read and write a trail.
package physarum

import (
	"slices"

	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/tubes"
)

type point struct{ x, y int32 }

// An agent has only four fields, since Go keeps no struct with more in registers.
type agent struct {
	point
	heading uint16
	species uint8
	condition
}

type condition struct {
	stopped bool // in this step, so that it deposits nothing
	dead    bool
}

// Sim is a running Physarum.
type Sim struct {
	slime.Field
	// The agents are in any order, and ids says which is which. Those of slime that grows stay in the order of their ids.
	agents        []agent
	ids, spareIDs []uint32
	unsorted      int // steps since they were sorted
	// Under exclusion, wishes holds where each agent would go, and claims who may have each cell. A sort borrows the wishes' room.
	wishes []agent
	claims []uint32
	// These are empty unless the last step used them. Velocities are in the order of the ids.
	velocities []point
	memory     []uint32
	// Slime that grows marks in crowd each cell that has an agent. levels are those of its tubes.
	crowd  []uint8
	pump   tubes.Pump
	levels []uint32
}

// New returns a slime with no state yet.
func New(r *rules.Physarum) *Sim {
	l := r.Layout()
	s := &Sim{Field: slime.NewField(r), agents: make([]agent, l.Agents), wishes: make([]agent, l.Agents)}
	s.ids, s.spareIDs = make([]uint32, l.Agents), make([]uint32, l.Agents)
	if l.Grows {
		s.crowd = make([]uint8, l.PlaneCells())
	}
	if r.Exclusive {
		s.claims = make([]uint32, r.Width*r.Height)
	}
	return s
}

// Step advances the slime by one tick.
func (s *Sim) Step(now *rules.Inputs) {
	if s.unsorted++; s.unsorted >= sortEvery && s.crowd == nil {
		s.sort()
	}
	s.senseRotate(now)
	if s.Exclusive {
		s.exclude(now)
	}
	host.Parallel(len(s.Visits), 64*slime.Grain, func(from, to int) { s.deposit(from, to, now) })
	if s.crowd != nil && rules.Divides(now.Tick) {
		s.grow(now)
	}
	if s.Lay(now); s.Tubes != nil {
		s.pumpTubes(now)
	}
	s.remember(now)
}

func unpack(words []uint32) agent {
	species := uint8(words[2] >> 16)
	return agent{point: point{int32(words[0]), int32(words[1])}, heading: uint16(words[2]), species: species &^ rules.Dead, condition: condition{dead: species&rules.Dead != 0}}
}

// Load replaces the state.
func (s *Sim) Load(state rules.State) {
	for id := range s.agents {
		s.agents[id], s.ids[id] = unpack(state.Agents[id*rules.SlimeWords:]), uint32(id)
	}
	s.unsorted = sortEvery
	_, velocities := s.Layout().Velocities(state)
	s.velocities, s.memory = nil, slices.Clone(s.Layout().Memory(state))
	for v := range slices.Chunk(velocities, 2) {
		s.velocities = append(s.velocities, point{int32(v[0]), int32(v[1])})
	}
	copy(s.Visits, s.LoadCells(state))
	if _, _, pump := s.Layout().Split(state); s.Tubes != nil {
		s.pump.Load(pump)
		s.levels = s.pump.Levels()
	}
}

// State returns a copy of the state.
func (s *Sim) State() (rules.State, error) {
	words := host.ScatteredWords(len(s.agents)*rules.SlimeWords + 2*len(s.velocities))[:len(s.agents)*rules.SlimeWords]
	host.Parallel(len(s.agents), 16*slime.Grain, func(from, to int) {
		for i, a := range s.agents[from:to] {
			own := words[s.ids[from+i]*rules.SlimeWords:]
			own[0], own[1], own[2] = uint32(a.x), uint32(a.y), uint32(a.heading)|((uint32(a.species)+uint32(rules.Dead*rules.Flag(a.dead)))<<16)
		}
	})
	for _, v := range s.velocities {
		words = append(words, uint32(v.x), uint32(v.y))
	}
	return s.StateWith(words, s.pump.Words(), s.Visits, s.memory), nil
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
