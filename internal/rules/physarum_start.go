package rules

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/roster"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/terrain"
	"github.com/throng/throng/internal/words"
)

// nursery makes the agents of a Physarum as they are born.
type nursery struct {
	scene  *scene.Scene
	layout Layout
	kept   []uint32 // only for respawning, which returns agents to these places
}

// serves reports whether the scene's agents are born as this nursery's are.
func (n *nursery) serves(s *scene.Scene) bool {
	sameOrigin := func(a, b scene.Species) bool { return reflect.DeepEqual(a.Origin, b.Origin) }
	return s.Seed == n.scene.Seed && slices.EqualFunc(s.Species, n.scene.Species, sameOrigin) && s.SameGround(n.scene)
}

// keep works out the birthplaces from the scene alone, without the strokes of the brush,
// so that they do not depend on when they are first needed.
func (n *nursery) keep() error {
	if n.kept != nil {
		return nil
	}
	agents := make([]uint32, n.layout.Agents*SlimeWords)
	err := n.bear(agents, terrain.New(n.scene, 1))
	if err == nil {
		n.kept = agents
	}
	return err
}

func (n *nursery) bear(agents []uint32, ground *terrain.Map) error {
	var err error
	if rows := n.scene.Roster(); rows != nil {
		err = n.enrol(agents, rows)
	} else {
		err = spawnAll(n.scene, ground, &n.layout, func(id, kind int, p Vector, sp *spawner, dice *fixed.Dice) {
			putSlime(agents, id, p, sp.heading(dice, p), kind)
		})
	}
	if err != nil || !n.scene.World.Exclusive {
		return err
	}
	return n.separate(agents, ground)
}

func putSlime(agents []uint32, id int, p Vector, heading int32, kind int) {
	a := agents[id*SlimeWords:]
	a[0], a[1], a[2] = uint32(p.X), uint32(p.Y), uint32(heading&(fixed.Turn-1))|uint32(kind)<<16
}

func (n *nursery) enrol(agents []uint32, rows roster.Roster) error {
	for id := range rows.Len() {
		row := rows.At(id)
		p, err := enrolledPlace(n.scene, id, row)
		if err != nil {
			return err
		}
		heading := fixed.Angle(fixed.Float(row.Heading, roster.Fraction))
		if dice := fixed.NewDice(n.scene.Seed, uint32(id)); row.Heading == roster.NoHeading {
			if heading = dice.Below(fixed.Turn); row.Velocity[0] != 0 || row.Velocity[1] != 0 {
				heading = fixed.Bearing(row.Velocity[0], row.Velocity[1])
			}
		}
		putSlime(agents, id, p, heading, int(row.Species))
	}
	return nil
}

// separate moves each agent whose cell is taken to a free one, as near as a widening random search finds.
func (n *nursery) separate(agents []uint32, ground *terrain.Map) error {
	w, h := ground.Width, ground.Height
	taken, free := make([]bool, w*h), 0
	for cell := range w * h {
		if taken[cell] = ground.IsWall(cell%w, cell/w); !taken[cell] {
			free++
		}
	}
	if free < n.layout.Agents {
		return fmt.Errorf("world.exclusive allows one agent to a cell, but there are %s agents and %s cells outside the walls; use fewer agents",
			words.Count(n.layout.Agents), words.Count(free))
	}
	for id := range n.layout.Agents {
		a, dice := agents[id*SlimeWords:], fixed.NewDice(n.scene.Seed, uint32(id)|1<<30)
		homeX, homeY := int32(a[0]>>Fraction), int32(a[1]>>Fraction)
		x, y := homeX, homeY
		for reach := int32(16); taken[y*w+x]; reach = min(reach+reach/16, 16*2*max(w, h)) {
			angle, distance := dice.Below(fixed.Turn), max(dice.Below(reach/8), dice.Below(reach/8))
			x, y = fixed.Wrap(homeX+fixed.Cosine(angle, distance), w), fixed.Wrap(homeY+fixed.Sine(angle, distance), h)
		}
		taken[y*w+x] = true
		a[0], a[1] = a[0]+uint32(x-homeX)<<Fraction, a[1]+uint32(y-homeY)<<Fraction
	}
	return nil
}

// Start returns the agents as they are born, on a clean trail.
func (p *Physarum) Start() (State, error) {
	s := NewState(p.layout)
	if err := p.nursery.bear(s.Agents, p.Terrain); err != nil {
		return State{}, err
	}
	p.countVisits(s)
	return s, nil
}

func (p *Physarum) countVisits(s State) {
	visits := s.Traces[len(p.Species)*SurveyBins:]
	for id := range p.layout.Agents {
		a := s.Agents[id*SlimeWords:]
		visits[(a[2]>>16*uint32(p.Height)+a[1]>>Fraction)*uint32(p.Width)+a[0]>>Fraction]++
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
