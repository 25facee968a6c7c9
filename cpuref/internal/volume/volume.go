// Package volume is slime in three dimensions.
package volume

import (
	"math/bits"

	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

type agent struct {
	rules.Spore
	stopped bool // in this step, so that it deposits nothing
}

// Sim is a running volume.
type Sim struct {
	slime.Field
	agents []agent
}

// New returns a volume with no state yet.
func New(r *rules.Volume) *Sim {
	return &Sim{slime.NewField(r.Physarum), make([]agent, r.Layout().Agents)}
}

// Step advances the slime by one tick.
func (s *Sim) Step(now *rules.Inputs) {
	s.MixScents()
	host.Parallel(len(s.agents), slime.Grain, func(from, to int) {
		for id := from; id < to; id++ {
			s.agents[id] = s.stepped(uint32(id), s.agents[id], now)
		}
	})
	clear(s.Visits)
	for _, a := range s.agents {
		if !a.stopped {
			s.Visits[s.Plane(uint8(a.Species))+s.indexOf(a.Place.Floor(rules.Fraction))]++
		}
	}
	s.Lay(now)
}

// Load replaces the state.
func (s *Sim) Load(state rules.State) {
	for id := range s.agents {
		s.agents[id].Spore = rules.ReadSpore(state.Agents[id*rules.SporeWords:])
	}
	s.LoadCells(state)
}

// State returns a copy of the state.
func (s *Sim) State() (rules.State, error) {
	words := make([]uint32, len(s.agents)*rules.SporeWords)
	for id, a := range s.agents {
		a.Put(words[id*rules.SporeWords:])
	}
	return s.StateWith(words, nil), nil
}

// indexOf is the place in a plane of a cell, once that is brought into the world.
func (s *Sim) indexOf(cell vector) int32 {
	return (s.Inside(cell.Z, s.Depth)*s.Height+s.Inside(cell.Y, s.Height))*s.Width + s.Inside(cell.X, s.Width)
}

func (s *Sim) isWall(cell vector) bool {
	return s.Terrain.Cells != nil && terrain.HasWall(s.Terrain.Cells[s.indexOf(cell)])
}

func (s *Sim) nestUnder(a *agent) uint32 {
	if ground := s.Terrain.For(int(a.Species)); ground.Cells != nil {
		return uint32(ground.Level(terrain.Nest, s.indexOf(a.Place.Floor(rules.Fraction))))
	}
	return 0
}

// halvingsOf is how often a move must be halved to be under a cell on each axis.
func halvingsOf(move vector) int32 { return int32(bits.Len32(uint32(move.Peak() >> rules.Fraction))) }
