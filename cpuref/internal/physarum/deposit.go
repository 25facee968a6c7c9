package physarum

// deposit counts the agents on each cell. One core does it faster than several that would contend for the cells.
func (s *Slime) deposit() {
	clear(s.visits)
	for _, a := range s.agents {
		if !a.stopped {
			s.visits[s.plane(a.species)+s.cellOf(a)]++
		}
	}
}
