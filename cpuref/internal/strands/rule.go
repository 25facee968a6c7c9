package strands

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// The rule of a strand and of its body. Its twin is shaders/strands/rule.glsl.

// moved is where a move ends, inside the world and outside the solids.
func (b *Bundle) moved(from, move rules.Vector, species int32) rules.Vector {
	radius := b.kind(species).Radius
	to := from.Plus(b.Solids.Slide(from, move, radius)).Clamp(b.Room(species))
	if b.Solids.Touch(to, radius) && !b.Solids.Touch(from, radius) {
		return from
	}
	return to
}

// spring is the stretch from one mass to another. Through a screen it runs by way of the hole, as a rope would.
func (b *Bundle) spring(from, to rules.Vector) rules.Vector {
	stretch := to.Minus(from)
	for _, s := range b.Solids {
		if s.Kind == rules.Screen && (from.X < s.Centre.X) != (to.X < s.Centre.X) {
			way := rules.Vector{X: to.X - from.X}
			if across := (rules.Vector{Y: s.Centre.Y - from.Y, Z: s.Centre.Z - from.Z}); across.Length() > s.Radius/2 {
				way = s.Centre.Minus(from)
			}
			stretch = way.Resized(min(stretch.Length(), (1<<17)-1))
		}
	}
	return stretch
}

// phases are the angles of the turbulence at a place, which drift with time.
func phases(kind *rules.Strand, p rules.Vector, now *rules.Inputs) rules.Vector {
	phase := func(at int32) int32 {
		return int32(((uint32(at>>6) * uint32(kind.Waves)) >> 8) + ((now.Tick * uint32(kind.Flutter)) >> 16))
	}
	return rules.Vector{X: phase(p.X), Y: phase(p.Y), Z: phase(p.Z)}
}

// turbulence is a smooth flow that all strands share, and a wander of each strand's own.
func (b *Bundle) turbulence(kind *rules.Strand, p rules.Vector, id uint32, now *rules.Inputs) rules.Vector {
	dice, phase := fixed.Random(b.Salt, id, rules.ForJitter), phases(kind, p, now)
	own := phases(kind, rules.Vector{X: p.Y, Y: p.Z, Z: p.X}.Floor(1), now).Plus(rules.Vector{X: int32(dice), Y: int32(dice >> 8), Z: int32(dice >> 16)})
	flow := rules.Vector{X: fixed.Sin(phase.Z) + fixed.Cos(phase.Y), Y: fixed.Sin(phase.X) + fixed.Cos(phase.Z), Z: fixed.Sin(phase.Y) + fixed.Cos(phase.X)}
	wander := rules.Vector{X: fixed.Sin(own.X), Y: fixed.Sin(own.Y), Z: fixed.Sin(own.Z)}
	return flow.Plus(wander.Times(4)).Times(kind.Turbulence).Round(fixed.UnitFraction + 2)
}

// swing moves a mass of a body's strand by the springs to its two neighbours, the wind, the turbulence and its drag.
func (b *Bundle) swing(id uint32, species int32, m mass, before, after rules.Vector, now *rules.Inputs) mass {
	kind := b.kind(species)
	velocity := m.velocity.Plus(b.spring(m.place, before).Plus(b.spring(m.place, after)).Share(kind.Stiffness))
	velocity = velocity.Plus(b.Wind).Plus(b.turbulence(kind, m.place, id, now))
	// Drag rounds away from zero, so it always takes something, and a strand can come to rest.
	velocity = velocity.Minus(velocity.Share(kind.Drag)).Limited(b.Species[species].MaxSpeed)
	to := b.moved(m.place, velocity, species)
	return mass{to, to.Minus(m.place)}
}

// push is the way out of a little more than half of a body's overlap with another.
// That converges faster than half, and ends the overlap despite rounding.
func (b *Bundle) push(id uint32, body *rules.Boid, other *flock.Neighbour, now *rules.Inputs) rules.Vector {
	away, touch := body.Place.Minus(other.Place), b.kind(body.Species).Radius+b.kind(other.Species).Radius
	if other.ID == id || away.Peak() >= touch || away.Dot(away) >= touch*touch {
		return rules.Vector{}
	}
	overlap := touch - int32(fixed.Sqrt(uint64(away.Dot(away))))
	if away == (rules.Vector{}) {
		away = flock.Apart(now.Key, other.ID, id, 3)
	}
	return away.Resized(((overlap * 5) >> 3) + 2)
}

// feedBack gives a body the velocity of the pushes that took it from where it was carried, and of the steering.
// As in position-based dynamics, that takes away the motion that caused an overlap, and adds none.
func (b *Bundle) feedBack(id uint32, body rules.Boid, carried rules.Vector, sums flock.Sums, now *rules.Inputs) rules.Boid {
	steering := flock.Steering(&b.Flock, id, body, sums, now).Round(rules.WeightFraction)
	body.Velocity = body.Velocity.Plus(body.Place.Minus(carried)).Plus(steering).Limited(b.Species[body.Species].MaxSpeed)
	return body
}

// face turns a cone by as much as it moves, so one that is nearly still does not flip.
func face(facing, velocity rules.Vector) rules.Vector {
	return facing.Plus(velocity.Times(2)).Resized(fixed.Unit)
}
