package rules

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// birthplaces works out where the agents of a Physarum are born.
type birthplaces struct {
	scene  *scene.Scene
	layout Layout
	kept   []uint32 // only for respawning, which returns agents to these places
	tried  bool
}

// serves reports whether another scene's agents are born in the same places.
func (b *birthplaces) serves(s *scene.Scene) bool {
	sameOrigin := func(a, b scene.Species) bool {
		return a.Spawn == b.Spawn && a.Heading == b.Heading && a.Radius == b.Radius && slices.Equal(a.Centre, b.Centre)
	}
	return s.Seed == b.scene.Seed && s.Growth.Start == b.scene.Growth.Start && slices.EqualFunc(s.Species, b.scene.Species, sameOrigin) && s.SameGround(b.scene)
}

// keep works out the birthplaces from the scene alone, without the strokes of the brush,
// so that they do not depend on when they are first needed.
func (b *birthplaces) keep() error {
	if b.kept != nil {
		return nil
	}
	agents := make([]uint32, b.layout.Agents*b.layout.AgentWords)
	err := b.fill(agents, terrain.New(b.scene, 1))
	if err == nil {
		b.kept = agents
	}
	return err
}

func (b *birthplaces) fill(agents []uint32, ground *terrain.Map) error {
	var err error
	if rows := b.scene.AgentTable(); rows != nil {
		err = b.fromTable(agents, rows)
	} else {
		err = spawnAll(b.scene, ground, &b.layout, func(id, kind int, p Vector, sp *spawner, dice *fixed.Dice) {
			if b.scene.Is3D() {
				Spore{p, sp.way(dice, p), int32(kind)}.Put(agents[id*SporeWords:])
			} else {
				putSlime(agents, id, p, sp.heading(dice, p), kind)
			}
		})
	}
	if err != nil || !b.scene.World.Exclusive {
		return err
	}
	b.bury(agents)
	return b.separate(agents, ground)
}

func putSlime(agents []uint32, id int, p Vector, heading int32, kind int) {
	a := agents[id*SlimeWords:]
	a[0], a[1], a[2] = uint32(p.X), uint32(p.Y), uint32(heading&(fixed.Turn-1))|(uint32(kind)<<16)
}

func (b *birthplaces) fromTable(agents []uint32, rows scene.AgentTable) error {
	for id := range rows.Len() {
		row := rows.At(id)
		p, err := listedPlace(b.scene, id, row)
		if err != nil {
			return err
		}
		heading, dice := fixed.Angle(fixed.Float(row.Heading, scene.RowFraction)), fixed.NewDice(b.scene.Seed, uint32(id))
		if b.scene.Is3D() {
			way := Vector{X: row.Velocity[0], Y: row.Velocity[1], Z: row.Velocity[2]}.Floor(scene.RowFraction - fixed.UnitFraction)
			if row.Heading != scene.NoHeading && way == (Vector{}) {
				way = Vector{X: fixed.Cos(heading), Y: fixed.Sin(heading)}
			}
			Spore{p, facing(way, &dice), row.Species}.Put(agents[id*SporeWords:])
			continue
		}
		if row.Heading == scene.NoHeading {
			if heading = dice.Below(fixed.Turn); row.Velocity[0] != 0 || row.Velocity[1] != 0 {
				heading = fixed.Bearing(row.Velocity[0], row.Velocity[1])
			}
		}
		putSlime(agents, id, p, heading, int(row.Species))
	}
	return nil
}

// separate moves each agent whose cell is taken to a free one, as near as a widening random search finds.
func (b *birthplaces) separate(agents []uint32, ground *terrain.Map) error {
	w, h := ground.Width, ground.Height
	taken, free := make([]bool, w*h), 0
	for cell := range w * h {
		if taken[cell] = ground.IsWall(cell%w, cell/w); !taken[cell] {
			free++
		}
	}
	living := 0
	for kind := range b.layout.Planes {
		living += b.scene.Living(kind)
	}
	if free < living {
		return fmt.Errorf("world.exclusive allows one agent to a cell, but there are %s agents and %s cells outside the walls; use fewer agents",
			msg.Count(living), msg.Count(free))
	}
	for id := range b.layout.Agents {
		a, dice := agents[id*SlimeWords:], fixed.NewDice(b.scene.Seed, uint32(id)|(1<<30))
		if isDead(a) {
			continue
		}
		homeX, homeY := int32(a[0]>>Fraction), int32(a[1]>>Fraction)
		x, y := homeX, homeY
		for reach := int32(16); taken[y*w+x]; reach = min(reach+reach/16, 16*2*max(w, h)) {
			angle, distance := dice.Below(fixed.Turn), max(dice.Below(reach/8), dice.Below(reach/8))
			x, y = fixed.Wrap(homeX+fixed.Cosine(angle, distance), w), fixed.Wrap(homeY+fixed.Sine(angle, distance), h)
		}
		taken[y*w+x] = true
		a[0], a[1] = a[0]+(uint32(x-homeX)<<Fraction), a[1]+(uint32(y-homeY)<<Fraction)
	}
	return nil
}
