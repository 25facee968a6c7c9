package crowd

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// The rule of a person: the collision-free speed model. Its twin is shaders/crowd/rule.glsl.

// contact is a neighbour. The gap is between the bodies, and touch between their middles when they touch.
type contact struct {
	offset     rules.Vector
	gap, touch int32
}

// wayOut is the unit direction of the shortest way to an exit.
func (c *People) wayOut(p rules.Vector) rules.Vector {
	x, y := terrain.Offset(c.Routes.Ways[c.CellUnder(p)])
	return rules.Vector{X: x, Y: y}
}

// toWall is the offset to the nearest point of the nearest wall.
func (c *People) toWall(p rules.Vector) rules.Vector {
	x, y := terrain.Offset(c.Clearance[c.CellUnder(p)])
	side := int32(1) << c.TerrainFraction()
	corner := p.Floor(c.TerrainFraction()).Plus(rules.Vector{X: x, Y: y}).Times(side)
	return p.Clamp(corner, corner.Plus(rules.Vector{X: side, Y: side})).Minus(p)
}

// meet measures a neighbour, who matters only if near enough.
func (c *People) meet(id uint32, p rules.Boid, radius int32, other *flock.Neighbour, now *rules.Inputs) (_ contact, matters bool) {
	coarse, offset := flock.Offset(&c.Grid, p.Place, other.Place, c.Shift), other.Place.Minus(p.Place)
	if other.ID == id || coarse.Peak() >= (1<<14) || coarse.Dot(coarse) >= c.Reach2 {
		return contact{}, false
	}
	if offset == (rules.Vector{}) {
		offset = flock.Apart(now.Key, id, other.ID, 2)
	}
	touch := radius + c.RadiusOf(other.ID, other.Species)
	return contact{offset, (int32(fixed.Sqrt(uint64(coarse.Dot(coarse)))) << c.Shift) - touch, touch}, true
}

// hidden reports whether a wall is between a person and a neighbour. None can be if the neighbour is well short of the nearest.
func (c *People) hidden(p rules.Boid, wallDistance int32, other contact) bool {
	return other.gap+other.touch >= wallDistance-(5<<c.TerrainFraction()) && c.blocks(p.Place, other.offset)
}

// repulsion is strength × 2^(−gap × falloff), up to 32. The power of the fraction is a quadratic, within 0.3%.
func repulsion(strength, falloff, gap int32) int32 {
	exponent := max(-3*1024, min(fixed.MulHighSigned(min(gap, 1<<18)*2048, falloff<<11), 20*1024))
	fraction := exponent & 1023
	power := 1024 - ((fraction * (688 - ((fraction * 176) >> 10))) >> 10)
	return min((strength*power)>>(10+(exponent>>10)), (1<<17)-1)
}

// headingOf is the way out, turned aside by the neighbours on this side of any wall, and by the nearest wall.
func (c *People) headingOf(id uint32, p rules.Boid, kind *rules.Walker, way rules.Vector, near []contact) rules.Vector {
	sum, wall := way.Round(fixed.UnitFraction-rules.PullFraction), c.toWall(p.Place)
	radius, wallDistance := c.RadiusOf(id, p.Species), wall.Length()
	for _, other := range near {
		if push := repulsion(kind.Strength, kind.Falloff, other.gap); push > 0 && !c.hidden(p, wallDistance, other) {
			sum = sum.Minus(other.offset.Resized(push))
		}
	}
	heading := sum.Minus(wall.Resized(repulsion(kind.WallStrength, kind.WallFalloff, wallDistance-radius))).Resized(fixed.Unit)
	// A wall alone turns nobody back, or two people could wait for each other at a door for ever.
	if kind.Fidget > 0 && heading.Dot(way) <= 0 && sum.Resized(fixed.Unit).Dot(way) > 0 {
		return way
	}
	return heading
}

// speedOf is the free gap to the nearest person in the way, over the time gap, up to the desired speed.
func (c *People) speedOf(id uint32, p rules.Boid, kind *rules.Walker, heading rules.Vector, near []contact) int32 {
	ahead, wallDistance := heading.Round(2), c.toWall(p.Place).Length()
	gap := (kind.Speed + fixed.Spread(fixed.Random(c.Salt, id, rules.ForJitter), kind.SpeedSpread)) * kind.TimeGap
	for _, other := range near {
		aside := other.offset.X*ahead.Y - other.offset.Y*ahead.X
		inTheWay := other.offset.Dot(ahead) > 0 && fixed.Abs(aside) < (other.touch<<12)
		if other.gap < gap && inTheWay && !c.hidden(p, wallDistance, other) {
			gap = other.gap
		}
	}
	return (max(gap, 0) + kind.TimeGap/2) / kind.TimeGap
}

// allowed is the hard constraint: a move that would enter a wall slides along it, or is not made.
func (c *People) allowed(from, move rules.Vector) rules.Vector {
	move = from.Plus(move).Clamp(rules.Vector{}, c.Last()).Minus(from)
	for _, tried := range []rules.Vector{move, {X: move.X}, {Y: move.Y}} {
		if !c.blocks(from, tried) {
			return tried
		}
	}
	return rules.Vector{}
}

// walk gives a person who is inside a heading, then the speed that the gap ahead allows, and moves them.
func (c *People) walk(id uint32, p rules.Boid, near []contact, now *rules.Inputs) rules.Boid {
	kind, way := &c.Walkers[p.Species], c.wayOut(p.Place)
	fidgets := p.Velocity == (rules.Vector{}) && fixed.Chance(fixed.Random(now.Key, id, rules.ForTurning), kind.Fidget)
	delay := kind.Delay + fixed.Spread(fixed.Random(c.Salt, id, rules.ForRespawning), kind.DelaySpread)
	p.Velocity = rules.Vector{}
	if way != (rules.Vector{}) && int32(now.Tick) >= delay {
		heading := c.headingOf(id, p, kind, way, near)
		if fidgets {
			angle := int32(fixed.Random(now.Key, id, rules.ForBlocked))
			heading = rules.Vector{X: fixed.Cos(angle), Y: fixed.Sin(angle)}
		}
		p.Velocity = c.allowed(p.Place, heading.Times(c.speedOf(id, p, kind, heading, near)).Round(fixed.UnitFraction))
	}
	p.Place = p.Place.Plus(p.Velocity)
	if c.Terrain.IsExit(c.CellUnder(p.Place)) {
		return rules.Leaving(p, now.Tick+1)
	}
	return p
}
