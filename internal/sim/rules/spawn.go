package rules

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// Vector is a position or a velocity, with Fraction fractional bits.
type Vector = fixed.Vector

// spawner places one species.
type spawner struct {
	scene.Origin
	size, centre Vector
	radius       int32
	ground       *terrain.Map
	nest         *nest
	solids       Solids
}

func newSpawners(s *scene.Scene, ground *terrain.Map) ([]spawner, error) {
	var (
		spawners []spawner
		home     *nest
	)
	for i := range s.Species {
		sp := spawner{Origin: s.Species[i].Origin, size: fixed.VectorFrom(s.World.Size, Fraction), ground: ground, solids: compileSolids(s)}
		for axis, side := range s.World.Size {
			share := 0.5
			if axis < len(sp.Centre) {
				share = sp.Centre[axis]
			}
			*sp.centre.Axis(axis) = min(fixed.From(share*side, Fraction), *sp.size.Axis(axis)-1)
		}
		sp.radius = fixed.From(sp.Radius*slices.Min(s.World.Size), Fraction)
		if sp.Spawn == scene.InTheNest && (home == nil || ground.Own != nil) {
			if home = newNest(ground.For(i)); home == nil {
				return nil, errors.New(`spawn = "nest", but the [[nest]] regions are empty, outside the world, under walls or only for other species`)
			}
		}
		sp.nest = home
		spawners = append(spawners, sp)
	}
	return spawners, nil
}

// speciesOf returns each agent's species, for agents that are numbered species by species.
func speciesOf(l *Layout, id int) int {
	kind := 0
	for ; id >= l.Census[kind]; kind++ {
		id -= l.Census[kind]
	}
	return kind
}

// spawnAll finds each agent a place, on all cores, and hands it on with the agent's own dice.
func spawnAll(s *scene.Scene, ground *terrain.Map, l *Layout, born func(id, kind int, p Vector, sp *spawner, dice *fixed.Dice)) error {
	spawners, failure := newSpawners(s, ground)
	if failure != nil {
		return failure
	}
	var once sync.Once
	host.Parallel(l.Agents, 1<<14, func(from, to int) {
		var dice fixed.Dice
		for id := from; id < to; id++ {
			kind := speciesOf(l, id)
			dice = fixed.NewDice(s.Seed, uint32(id))
			p, err := spawners[kind].place(&dice)
			if err != nil {
				once.Do(func() { failure = err })
				return
			}
			born(id, kind, p, &spawners[kind], &dice)
		}
	})
	return failure
}

// listedPlace converts the position of an agent from a file.
func listedPlace(s *scene.Scene, id int, row scene.AgentRow) (p Vector, err error) {
	for axis, side := range s.World.Size {
		at := fixed.Float(row.Position[axis], scene.RowFraction)
		if at < 0 || at > side {
			return p, fmt.Errorf("%s: agent %d has %c = %g, outside the world of %s; move it, or enlarge world.size",
				s.Start, id, "xyz"[axis], at, toml.FormatList(s.World.Size...))
		}
		*p.Axis(axis) = min(fixed.From(at, Fraction), fixed.From(side, Fraction)-1)
	}
	return p, nil
}

// place returns a position inside the world and outside its walls.
func (sp *spawner) place(dice *fixed.Dice) (Vector, error) {
	for range 10_000 {
		if p := sp.propose(dice); sp.isOpen(p) {
			return p, nil
		}
	}
	return Vector{}, fmt.Errorf("the spawn %q is inside walls or outside the world; move it with spawn_centre or spawn_radius, or open the walls", sp.Spawn)
}

func (sp *spawner) isOpen(p Vector) bool {
	if p != p.Clamp(Vector{}, lastIn(sp.size)) || sp.solids.Touch(p, 0) {
		return false
	}
	return sp.ground.Cells == nil || !sp.ground.IsWall(sp.cellOf(p.X), sp.cellOf(p.Z)*sp.ground.Height+sp.cellOf(p.Y))
}

// lastIn is the farthest position inside a world.
func lastIn(size Vector) Vector { return Vector{X: size.X - 1, Y: size.Y - 1, Z: max(size.Z-1, 0)} }

func (sp *spawner) cellOf(position int32) int32 {
	return int32(float64(position)*sp.ground.Density) >> Fraction
}

func (sp *spawner) propose(dice *fixed.Dice) (p Vector) {
	switch sp.Spawn {
	case scene.Uniform:
		return Vector{X: dice.Below(sp.size.X), Y: dice.Below(sp.size.Y), Z: dice.Below(sp.size.Z)}
	case scene.InTheNest:
		x, y := sp.nest.pick(dice)
		within := func(cell int32) int32 {
			return int32(float64((cell<<Fraction)+dice.Below(1<<Fraction)) / sp.ground.Density)
		}
		if rows := sp.ground.Height; sp.ground.Depth > 1 {
			return Vector{X: within(x), Y: within(y % rows), Z: within(y / rows)}
		}
		return Vector{X: within(x), Y: within(y), Z: dice.Below(sp.size.Z)}
	case scene.InDisc:
		// The largest of n uniform numbers is spread evenly over a ball in n dimensions.
		reach := max(dice.Below(sp.radius), dice.Below(sp.radius))
		if sp.size.Z > 0 {
			reach = max(reach, dice.Below(sp.radius))
		}
		p = sp.anyWay(dice, reach)
	case scene.OnRing:
		p = sp.anyWay(dice, sp.radius)
	}
	return sp.centre.Plus(p)
}

// anyWay returns a vector of the given length, in a direction that is even over the circle or the sphere.
func (sp *spawner) anyWay(dice *fixed.Dice, length int32) Vector {
	var z int32
	if sp.size.Z > 0 {
		z = fixed.Spread(dice.Roll(), length)
		length = int32(fixed.Sqrt(uint64(int64(length)*int64(length) - int64(z)*int64(z))))
	}
	angle := dice.Below(fixed.Turn)
	return Vector{X: fixed.Cosine(angle, length), Y: fixed.Sine(angle, length), Z: z}
}

// heading returns the angle that an agent at p starts with.
func (sp *spawner) heading(dice *fixed.Dice, p Vector) int32 {
	if sp.Heading == scene.Anywhere || p == sp.centre {
		return dice.Below(fixed.Turn)
	}
	angle := fixed.Bearing(p.X-sp.centre.X, p.Y-sp.centre.Y)
	switch sp.Heading {
	case scene.Inward:
		angle += fixed.HalfTurn
	case scene.Around:
		angle += fixed.QuarterTurn
	}
	return angle & (fixed.Turn - 1)
}

// nest picks cells in proportion to the strength of the [[nest]] regions over them.
type nest struct {
	width  int32
	cells  []int32
	totals []int64 // running
}

func newNest(ground *terrain.Map) *nest {
	n, total := &nest{width: ground.Width}, int64(0)
	for cell := range int32(len(ground.Cells)) {
		if level := ground.Level(terrain.Nest, cell); level > 0 && ground.Level(terrain.Wall, cell) < terrain.Solid {
			total += int64(level)
			n.cells, n.totals = append(n.cells, cell), append(n.totals, total)
		}
	}
	if total == 0 {
		return nil
	}
	return n
}

func (n *nest) pick(dice *fixed.Dice) (x, y int32) {
	roll := (int64(dice.Roll()>>1) << 32) | int64(dice.Roll())
	i, _ := slices.BinarySearch(n.totals, roll%n.totals[len(n.totals)-1]+1)
	return n.cells[i] % n.width, n.cells[i] / n.width
}
