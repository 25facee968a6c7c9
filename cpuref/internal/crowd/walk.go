package crowd

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/terrain"
)

// contact is a neighbour who is near enough to matter.
type contact struct {
	offset     rules.Vector
	gap, touch int32 // between the bodies, and between their middles when they touch
	far        bool  // far enough off for a wall to be between
}

// walk gives each person a direction, then the speed that the gap ahead allows, and moves them.
func (c *People) walk(turn *rules.Turn) {
	parallel.Over(len(c.people), flock.Grain, func(from, to int) {
		var contacts []contact
		for id := uint32(from); id < uint32(to); id++ {
			p := c.people[id]
			if p.Species < 0 {
				continue
			}
			kind := &c.Walkers[p.Species]
			way := c.way(p.Place)
			fidgets := p.Velocity == (rules.Vector{}) && fixed.Chance(fixed.Random(turn.Key, id, rules.ForTurning), kind.Fidget)
			if p.Velocity = (rules.Vector{}); way != p.Velocity && int32(turn.Tick) >= kind.Delay+fixed.Spread(fixed.Random(c.Salt, id, rules.ForRespawning), kind.DelaySpread) {
				contacts = c.contacts(contacts[:0], id, p, turn.Key)
				direction := c.direction(id, p, way, contacts)
				if angle := int32(fixed.Random(turn.Key, id, rules.ForBlocked)); fidgets {
					direction = rules.Vector{X: fixed.Cos(angle), Y: fixed.Sin(angle)}
				}
				p.Velocity = c.allowed(p.Place, direction.Times(c.speed(id, p, direction, contacts)).Round(fixed.UnitFraction))
			}
			if p.Place = p.Place.Plus(p.Velocity); c.Terrain.IsExit(c.CellUnder(p.Place)) {
				p = rules.Leaving(p, turn.Tick+1)
			}
			c.people[id] = p
		}
	})
}

// way is the unit direction of the shortest way to an exit.
func (c *People) way(p rules.Vector) rules.Vector {
	x, y := terrain.Offset(c.Routes.Ways[c.CellUnder(p)])
	return rules.Vector{X: x, Y: y}
}

func (c *People) contacts(found []contact, id uint32, p rules.Boid, key uint32) []contact {
	radius, openness := c.RadiusOf(id, p.Species), c.toWall(p.Place).Length()-5<<c.TerrainFraction()
	for other := range c.grid.Near(p.Place) {
		coarse := flock.Offset(&c.Grid, p.Place, other.Place, c.Shift)
		if other.ID == id || coarse.Peak() >= 1<<14 || coarse.Dot(coarse) >= c.Reach2 {
			continue
		}
		offset, touch := other.Place.Minus(p.Place), radius+c.RadiusOf(other.ID, other.Species)
		if offset == (rules.Vector{}) {
			offset = flock.Apart(key, id, other.ID, 2)
		}
		distance := int32(fixed.Sqrt(uint64(coarse.Dot(coarse)))) << c.Shift
		found = append(found, contact{offset, distance - touch, touch, distance >= openness})
	}
	return found
}

func (c *People) blocks(from, move rules.Vector) bool {
	return c.Terrain.Blocks(from.X, from.Y, move.X, move.Y, uint(c.TerrainFraction()))
}

// hidden reports whether a wall is between a person and a neighbour.
func (c *People) hidden(p rules.Boid, other contact) bool {
	return other.far && c.blocks(p.Place, other.offset)
}

// direction is the way to the exit, turned aside by the neighbours on this side of any wall, and by the nearest wall.
func (c *People) direction(id uint32, p rules.Boid, way rules.Vector, contacts []contact) rules.Vector {
	kind := &c.Walkers[p.Species]
	sum := way.Round(fixed.UnitFraction - rules.PullFraction)
	for _, other := range contacts {
		if push := repulsion(kind.Strength, kind.Falloff, other.gap); push > 0 && !c.hidden(p, other) {
			sum = sum.Minus(other.offset.Resized(push))
		}
	}
	wall := c.toWall(p.Place)
	direction := sum.Minus(wall.Resized(repulsion(kind.WallStrength, kind.WallFalloff, wall.Length()-c.RadiusOf(id, p.Species)))).Resized(fixed.Unit)
	// A wall alone turns nobody back, or two people could wait for each other at a door for ever.
	if kind.Fidget > 0 && direction.Dot(way) <= 0 && sum.Resized(fixed.Unit).Dot(way) > 0 {
		return way
	}
	return direction
}

// toWall is the offset to the nearest point of the nearest wall.
func (c *People) toWall(p rules.Vector) rules.Vector {
	x, y := terrain.Offset(c.Clearance[c.CellUnder(p)])
	side := int32(1) << c.TerrainFraction()
	corner := p.Floor(c.TerrainFraction()).Plus(rules.Vector{X: x, Y: y}).Times(side)
	return p.Clamp(corner, corner.Plus(rules.Vector{X: side, Y: side})).Minus(p)
}

// repulsion is strength × 2^(−gap × falloff), up to 32. The power of the fraction is a quadratic, within 0.3%.
func repulsion(strength, falloff, gap int32) int32 {
	exponent := max(-3<<10, min(fixed.MulHighSigned(min(gap, 1<<18)<<11, falloff<<11), 20<<10))
	fraction := exponent & 1023
	power := 1024 - fraction*(688-fraction*176>>10)>>10
	return min(strength*power>>(10+exponent>>10), 1<<17-1)
}

// speed is the free gap to the nearest person in the way, over the time gap, up to the desired speed.
func (c *People) speed(id uint32, p rules.Boid, direction rules.Vector, contacts []contact) int32 {
	kind := &c.Walkers[p.Species]
	gap := (kind.Speed + fixed.Spread(fixed.Random(c.Salt, id, rules.ForJitter), kind.SpeedSpread)) * kind.TimeGap
	ahead := direction.Round(2)
	for _, other := range contacts {
		aside := other.offset.X*ahead.Y - other.offset.Y*ahead.X
		if other.gap < gap && other.offset.Dot(ahead) > 0 && fixed.Abs(aside) < other.touch<<12 && !c.hidden(p, other) {
			gap = other.gap
		}
	}
	return (max(gap, 0) + kind.TimeGap/2) / kind.TimeGap
}

// allowed is the hard constraint: a move that would enter a wall slides along it, or is not made.
func (c *People) allowed(from, move rules.Vector) rules.Vector {
	move = from.Plus(move).Clamp(rules.Vector{}, c.Last()).Minus(from)
	for _, try := range []rules.Vector{move, {X: move.X}, {Y: move.Y}} {
		if !c.blocks(from, try) {
			return try
		}
	}
	return rules.Vector{}
}
