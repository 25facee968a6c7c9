package physarum

// deposit counts the agents on a range of cells. Each core looks at every agent and has cells of its own, so none contend.
func (s *Sim) deposit(from, to int) {
	visits := s.visits[from:to]
	clear(visits)
	for _, a := range s.agents {
		if cell := uint(int(s.plane(a.species)+s.cellOf(a)) - from); cell < uint(len(visits)) && !a.stopped {
			visits[cell]++
		}
	}
}
