package physarum

import (
	"sync/atomic"

	"github.com/throng/throng/internal/rules"
)

// deposit counts the agent's visit to its cell. Counts add up the same in any order.
func (s *Slime) deposit(a agent) { atomic.AddUint32(&s.visits[s.plane(a.species)+s.cellOf(a)], 1) }

// deposited is a cell's trail once its visits have left theirs.
func (s *Slime) deposited(kind *rules.Slime, trail, visits uint32) uint32 {
	return min(trail+min(visits, kind.MostVisits)*kind.Deposit, s.Cap)
}
