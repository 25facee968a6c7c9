package rules

import "github.com/throng/throng/internal/sim/fixed"

// Start returns the agents as they are born, on a clean trail.
func (p *Physarum) Start() (State, error) {
	s := NewState(p.layout)
	if err := p.birthplaces.fill(s.Agents, p.Terrain); err != nil {
		return State{}, err
	}
	p.countVisits(s)
	return s, nil
}

func (p *Physarum) countVisits(s State) {
	visits := s.Traces[len(p.Species)*SurveyBins:]
	clear(visits)
	for id := range p.layout.Agents {
		if a := s.Agents[id*SlimeWords:]; !isDead(a) {
			visits[((a[2]>>16)*uint32(p.Height)+(a[1]>>Fraction))*uint32(p.Width)+(a[0]>>Fraction)]++
		}
	}
}

func stretch(at, to, from int32) int32 { return int32(int64(at) * int64(to) / int64(from)) }

func (p *Physarum) ancestorOf(id int, was *Physarum) int {
	return int(int64(id) * int64(was.layout.Agents) / int64(p.layout.Agents))
}

// Adopt stretches another Physarum over this world. Each agent takes the place of one of the old.
// Slime that grows lives on only in a world of the same size, with as much room.
func (p *Physarum) Adopt(from Rules, old State) (State, error) {
	s, err := p.Start()
	was, ok := from.(*Physarum)
	same := ok && was.layout.Grows && p.layout.Size == was.layout.Size && p.layout.Census == was.layout.Census
	if err != nil || !ok || p.layout.Grows && !same {
		return s, err
	}
	if _, _, tubes := p.layout.Split(s); p.layout.Grows {
		if copy(s.Agents, old.Agents); p.layout.Grain == was.layout.Grain {
			copy(tubes, old.Cells[len(old.Cells)-len(tubes):])
		}
	}
	ancestor := func(id int) []uint32 { return old.Agents[p.ancestorOf(id, was)*SlimeWords:] }
	for id := 0; id < p.layout.Agents && !p.Exclusive; id++ {
		a, born := ancestor(id), s.Agents[id*SlimeWords+2]
		place := Vector{X: stretch(int32(a[0]), p.Width, was.Width), Y: stretch(int32(a[1]), p.Height, was.Height)}
		// Agents with one ancestor would move as one for ever, if nothing told them apart.
		heading := int32(a[2]) + fixed.Spread(fixed.Hash(uint32(id)), fixed.Turn/32)
		if !isDead(a) && !p.Terrain.IsWall(place.X>>Fraction, place.Y>>Fraction) {
			putSlime(s.Agents, id, place, heading, int(born>>16))
		}
	}
	p.adoptCells(s, was, old, func(id int) int {
		if p.layout.Grows { // any species may have any id
			return speciesOf(&p.layout, id)
		}
		return int((ancestor(id)[2] >> 16) &^ Dead)
	})
	p.countVisits(s)
	return s, nil
}

// adoptCells gives each species the trail, and any trace, of the old species that most of it came from.
func (p *Physarum) adoptCells(s State, was *Physarum, old State, cameFrom func(id int) int) {
	trail, trace, _ := p.layout.Split(s)
	oldTrail, oldTrace, _ := was.layout.Split(old)
	first, cells, oldCells := 0, p.layout.PlaneCells(), was.layout.PlaneCells()
	for kind, count := range p.layout.Census[:len(p.Species)] {
		source := cameFrom(first + count/2)
		first += count
		if p.layout.Traced == was.layout.Traced && p.layout.Fraction == was.layout.Fraction {
			copy(s.Traces[kind*SurveyBins:][:SurveyBins], old.Traces[source*SurveyBins:])
		}
		p.stretchPlane(trail[kind*cells:], was, oldTrail[source*oldCells:], p.layout.Fraction-was.layout.Fraction)
		if p.layout.Traced && was.layout.Traced {
			p.stretchPlane(trace[kind*cells:], was, oldTrace[source*oldCells:], 0)
		}
	}
}

// stretchPlane copies a plane of another size, into cells that have so many more fractional bits.
func (p *Physarum) stretchPlane(cells []uint32, was *Physarum, old []uint32, finer int) {
	for y := range p.Height * p.Depth {
		row := cells[y*p.Width:][:p.Width]
		oldRow := old[(stretch(y/p.Height, was.Depth, p.Depth)*was.Height+stretch(y%p.Height, was.Height, p.Height))*was.Width:]
		for x := range row {
			cell := uint64(oldRow[stretch(int32(x), was.Width, p.Width)])
			row[x] = uint32(min((cell<<max(finer, 0))>>max(-finer, 0), FullTrace))
		}
	}
}
