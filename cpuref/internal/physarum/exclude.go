package physarum

import (
	"math"
	"sync/atomic"

	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/internal/rules"
)

// occupied is the claim of an agent on the cell that it starts a step in. It beats any other.
const occupied = math.MaxUint32

// priority shuffles the ids anew at each step. It is a permutation of 28 bits, so no two agents tie.
func priority(key, id uint32) uint32 {
	const mask = 1<<28 - 1
	x := (id + key) * 0x7feb352d & mask
	x = (x ^ x>>14) * 0x846ca68b & mask
	return x ^ x>>14 + 1
}

// claim records where an agent wants to go.
func (s *Slime) claim(id uint32, to agent, key uint32) {
	s.wishes[id] = to
	atomic.StoreUint32(&s.claims[s.cellOf(s.agents[id])], occupied)
	cell, mine := &s.claims[s.cellOf(to)], priority(key, id)
	for best := atomic.LoadUint32(cell); best < mine && !atomic.CompareAndSwapUint32(cell, best, mine); {
		best = atomic.LoadUint32(cell)
	}
}

// exclude grants each free cell to its best claim. An agent may always move within its own cell.
func (s *Slime) exclude(turn *rules.Turn) {
	parallel.Over(len(s.agents), grain, func(from, to int) {
		for id := uint32(from); id < uint32(to); id++ {
			a, want := s.agents[id], s.wishes[id]
			if cell := s.cellOf(want); !want.stopped && (cell == s.cellOf(a) || s.claims[cell] == priority(turn.Key, id)) {
				s.agents[id] = want
			} else {
				s.agents[id] = blocked(a, turn.Key, id)
			}
		}
	})
}
