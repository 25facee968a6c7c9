package physarum

import (
	"sync/atomic"

	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
)

// claim records where an agent wants to go.
func (s *Sim) claim(i int, to agent, now *rules.Inputs) {
	s.wishes[i] = to
	atomic.StoreUint32(&s.claims[s.cellOf(s.agents[i])], occupied)
	raise(&s.claims[s.cellOf(to)], priority(s.ids[i], now))
}

func raise(cell *uint32, mine uint32) {
	for best := atomic.LoadUint32(cell); best < mine && !atomic.CompareAndSwapUint32(cell, best, mine); {
		best = atomic.LoadUint32(cell)
	}
}

// exclude grants each free cell to its best claim. An agent may always move within its own cell.
func (s *Sim) exclude(now *rules.Inputs) {
	host.Parallel(len(s.agents), slime.Grain, func(from, to int) {
		for i := from; i < to; i++ {
			id, a, wish := s.ids[i], s.agents[i], s.wishes[i]
			if a.dead {
				continue
			}
			if cell := s.cellOf(wish); !wish.stopped && (cell == s.cellOf(a) || s.claims[cell] == priority(id, now)) {
				s.agents[i] = wish
			} else {
				s.agents[i] = blocked(id, a, now)
			}
		}
	})
}
