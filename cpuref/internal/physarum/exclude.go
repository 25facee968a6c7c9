package physarum

import (
	"sync/atomic"

	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
)

// claim records where an agent wants to go.
func (s *Sim) claim(id uint32, to agent, now *rules.Inputs) {
	s.wishes[id] = to
	atomic.StoreUint32(&s.claims[s.cellOf(s.agents[id])], occupied)
	raise(&s.claims[s.cellOf(to)], priority(id, now))
}

func raise(cell *uint32, mine uint32) {
	for best := atomic.LoadUint32(cell); best < mine && !atomic.CompareAndSwapUint32(cell, best, mine); {
		best = atomic.LoadUint32(cell)
	}
}

// exclude grants each free cell to its best claim. An agent may always move within its own cell.
func (s *Sim) exclude(now *rules.Inputs) {
	host.Parallel(len(s.agents), slime.Grain, func(from, to int) {
		for id := uint32(from); id < uint32(to); id++ {
			a, wish := s.agents[id], s.wishes[id]
			if a.dead {
				continue
			}
			if cell := s.cellOf(wish); !wish.stopped && (cell == s.cellOf(a) || s.claims[cell] == priority(id, now)) {
				s.agents[id] = wish
			} else {
				s.agents[id] = blocked(id, a, now)
			}
		}
	})
}
