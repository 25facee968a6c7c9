package physarum

import "github.com/throng/throng/internal/sim/rules"

// deposit counts the agents on a range of cells. Each core looks at every agent and has cells of its own, so none contend.
func (s *Sim) deposit(from, to int, now *rules.Inputs) {
	visits := s.Visits[from:to]
	clear(visits)
	for i, a := range s.agents {
		if cell := uint(int(s.Plane(a.species)+s.cellOf(a)) - from); cell < uint(len(visits)) && !a.stopped && !a.dead {
			if visits[cell]++; s.Tubes != nil {
				visits[cell] = s.deposits(s.ids[i], a, now) // it has the cell to itself
			}
		}
	}
}
