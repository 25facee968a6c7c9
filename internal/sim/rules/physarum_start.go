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
	for id := range p.layout.Agents {
		a := s.Agents[id*SlimeWords:]
		visits[((a[2]>>16)*uint32(p.Height)+(a[1]>>Fraction))*uint32(p.Width)+(a[0]>>Fraction)]++
	}
}

// Adopt stretches another Physarum over this world. Each agent takes the place of one of the old,
// and each species the trail of the old species that most of it came from.
func (p *Physarum) Adopt(from Rules, old State) (State, error) {
	s, err := p.Start()
	was, ok := from.(*Physarum)
	if err != nil || !ok {
		return s, err
	}
	stretch := func(at uint32, to, from int32) int32 { return int32(int64(at) * int64(to) / int64(from)) }
	ancestor := func(id int) []uint32 {
		return old.Agents[int(int64(id)*int64(was.layout.Agents)/int64(p.layout.Agents))*SlimeWords:]
	}
	for id := 0; id < p.layout.Agents && !p.Exclusive; id++ {
		a, born := ancestor(id), s.Agents[id*SlimeWords+2]
		place := Vector{X: stretch(a[0], p.Width, was.Width), Y: stretch(a[1], p.Height, was.Height)}
		// Agents with one ancestor would move as one for ever, if nothing told them apart.
		heading := int32(a[2]) + fixed.Spread(fixed.Hash(uint32(id)), fixed.Turn/32)
		if !p.Terrain.IsWall(place.X>>Fraction, place.Y>>Fraction) {
			putSlime(s.Agents, id, place, heading, int(born>>16))
		}
	}
	clear(s.Traces)
	first := 0
	for kind, count := range p.layout.Census[:len(p.Species)] {
		source := int32(ancestor(first + count/2)[2] >> 16)
		first += count
		copy(s.Traces[kind*SurveyBins:][:SurveyBins], old.Traces[source*SurveyBins:])
		for y := range p.Height {
			row := s.Cells[(int32(kind)*p.Height+y)*p.Width:][:p.Width]
			oldRow := old.Cells[(source*was.Height+stretch(uint32(y), was.Height, p.Height))*was.Width:]
			for x := range row {
				row[x] = oldRow[stretch(uint32(x), was.Width, p.Width)]
			}
		}
	}
	p.countVisits(s)
	return s, nil
}
