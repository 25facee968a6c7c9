package strands

import (
	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/rules"
)

// swing moves every mass by its springs, the wind, the turbulence and its drag.
func (b *Bundle) swing(turn *rules.Turn) {
	target := b.Target(turn)
	b.each(func(id uint32) {
		species, strand := b.bodies[id].Species, b.strand(id)
		kind := &b.Strands.Strands[species]
		low, high := b.Room(species)
		before := target.Plus(b.Anchor(id, kind.Spread)).Clamp(low, high)
		for i, m := range strand {
			stretch := b.spring(m.place, before)
			if i+1 < len(strand) {
				stretch = stretch.Plus(b.spring(m.place, strand[i+1].place))
			}
			velocity := m.velocity.Plus(stretch.Share(kind.Stiffness)).Plus(b.Wind).Plus(b.turbulence(kind, m.place, id, turn.Tick))
			// Drag rounds away from zero, so it always takes something, and a strand can come to rest.
			velocity = velocity.Minus(velocity.Share(kind.Drag)).Limited(b.Species[species].MaxSpeed)
			to := b.moved(m.place, velocity, species)
			before, strand[i] = m.place, mass{to, to.Minus(m.place)}
		}
		rider := strand[b.Rider(id)]
		b.bodies[id] = rules.Boid{Place: rider.place, Velocity: rider.velocity, Species: species}
	})
}

// spring is the stretch from one mass to another. Through a screen it runs by way of the hole, as a rope would.
func (b *Bundle) spring(from, to rules.Vector) rules.Vector {
	stretch := to.Minus(from)
	for _, s := range b.Solids {
		across := rules.Vector{Y: s.Centre.Y - from.Y, Z: s.Centre.Z - from.Z}
		if s.Kind == rules.Screen && (from.X < s.Centre.X) != (to.X < s.Centre.X) {
			way := rules.Vector{X: to.X - from.X}
			if across.Length() > s.Radius/2 {
				way = s.Centre.Minus(from)
			}
			stretch = way.Resized(min(stretch.Length(), 1<<17-1))
		}
	}
	return stretch
}

// turbulence is a smooth flow that all strands share, and a wander of each strand's own.
func (b *Bundle) turbulence(kind *rules.Strand, p rules.Vector, id, tick uint32) rules.Vector {
	time := tick * uint32(kind.Flutter)
	phase := func(at int32) int32 { return int32(uint32(at>>6)*uint32(kind.Waves)>>8 + time>>16) }
	own := fixed.Random(b.Salt, id, rules.ForJitter)
	x, y, z := phase(p.X), phase(p.Y), phase(p.Z)
	flow := rules.Vector{X: fixed.Sin(z) + fixed.Cos(y), Y: fixed.Sin(x) + fixed.Cos(z), Z: fixed.Sin(y) + fixed.Cos(x)}
	wander := rules.Vector{X: fixed.Sin(phase(p.Y>>1) + int32(own)), Y: fixed.Sin(phase(p.Z>>1) + int32(own>>8)), Z: fixed.Sin(phase(p.X>>1) + int32(own>>16))}
	return flow.Plus(wander.Times(4)).Times(kind.Turbulence).Round(fixed.UnitFraction + 2)
}

// moved returns where a move ends, inside the world and outside the solids.
func (b *Bundle) moved(from, move rules.Vector, species int32) rules.Vector {
	radius := b.Strands.Strands[species].Radius
	to := from.Plus(b.Solids.Slide(from, move, radius)).Clamp(b.Room(species))
	if b.Solids.Touch(to, radius) && !b.Solids.Touch(from, radius) {
		return from
	}
	return to
}
