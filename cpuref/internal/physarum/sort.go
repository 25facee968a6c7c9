package physarum

const (
	tileShift = 5 // log2 of the side of the tiles that agents are sorted by
	sortEvery = 8 // steps
)

// sort puts the agents in the order of their tiles, so that the cells which one reads are in the cache for the next. No result depends on it.
func (s *Sim) sort() {
	across := (s.Width >> tileShift) + 1
	tileOf := func(a agent) int32 { return (a.cell().y>>tileShift)*across + (a.cell().x >> tileShift) }
	starts := make([]int32, across*((s.Height>>tileShift)+1)+1)
	for _, a := range s.agents {
		starts[tileOf(a)+1]++
	}
	for tile := range starts[1:] {
		starts[tile+1] += starts[tile]
	}
	for i, a := range s.agents {
		next := &starts[tileOf(a)]
		s.wishes[*next], s.spareIDs[*next] = a, s.ids[i]
		*next++
	}
	s.agents, s.wishes, s.ids, s.spareIDs = s.wishes, s.agents, s.spareIDs, s.ids
	s.unsorted = 0
}
