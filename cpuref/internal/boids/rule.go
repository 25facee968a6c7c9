package boids

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// The rule of a boid, beyond the steering that it shares with strands. Its twin is shaders/boids/rule.glsl.

// nearness runs from 0 at the look-ahead to 1024 at a distance of nothing.
func nearness(kind *rules.Flocker, distance int32) int32 {
	return ((kind.LookAhead - max(0, min(distance, kind.LookAhead))) << 8) / (kind.LookAhead >> 2)
}

// avoidance points away from edges, walls and solids, each by its nearness.
func (f *Boids) avoidance(kind *rules.Flocker, p rules.Vector) (sum rules.Vector) {
	for axis := 0; f.Wraps == 0 && axis < f.Dimensions; axis++ {
		*sum.Axis(axis) = nearness(kind, *p.Axis(axis)) - nearness(kind, *f.Size.Axis(axis)-1-*p.Axis(axis))
	}
	if f.clearance != nil {
		cell := p.Floor(f.TerrainFraction())
		x, y := terrain.Offset(f.clearance[cell.Y*f.Terrain.Width+cell.X])
		away := rules.Vector{X: -x, Y: -y}.Times(1 << f.TerrainFraction())
		sum = sum.Plus(away.Resized(nearness(kind, away.Length())))
	}
	for i := range f.Solids {
		normal, distance := f.Solids[i].Away(p)
		sum = sum.Plus(normal.Times(nearness(kind, distance)).Round(fixed.UnitFraction))
	}
	return sum
}

// current is the way of a smooth flow. Its waves drift at three rates, so that it changes its shape and does not merely slide.
func (f *Boids) current(kind *rules.Flocker, p rules.Vector, now *rules.Inputs) rules.Vector {
	phase := func(at int32) int32 { return int32((uint32(at>>6) * uint32(kind.Waves)) >> 8) }
	drift := func(rate int32) int32 { return int32((uint32(rate) * now.Tick * uint32(kind.Drift)) >> 16) }
	x, y, z := phase(p.X), phase(p.Y), phase(p.Z)
	way := rules.Vector{X: fixed.Sin(z+drift(10)) + fixed.Cos(y-drift(10)), Y: fixed.Sin(x+drift(13)) + fixed.Cos(z-drift(13))}
	if f.Dimensions == 3 {
		way.Z = fixed.Sin(y+drift(-8)) + fixed.Cos(x-drift(-8))
	}
	return way
}

// pointerForce scatters or attracts, and outweighs any rule.
func (f *Boids) pointerForce(kind *rules.Flocker, p rules.Vector, now *rules.Inputs) rules.Vector {
	if now.Gesture != rules.Scatter && now.Gesture != rules.Attract {
		return rules.Vector{}
	}
	offset, weight := flock.Offset(&f.Grid, p, now.To, 0), int32(0)
	switch distance := offset.Length(); {
	case now.Gesture == rules.Scatter && distance < 4*now.Radius:
		weight = -8
	case now.Gesture == rules.Attract && distance < 16*now.Radius:
		weight = 3
	}
	return offset.Resized(kind.MaxForce).Times(weight << rules.WeightFraction)
}

// confine wraps a boid round the torus, or holds it at the edge and mirrors its velocity.
func (f *Boids) confine(b rules.Boid) rules.Boid {
	for axis := range f.Dimensions {
		switch at, size := b.Place.Axis(axis), *f.Size.Axis(axis); {
		case f.Wraps != 0:
			*at = fixed.Wrap(*at, size)
		case *at < 0 || *at >= size:
			*at, *b.Velocity.Axis(axis) = max(0, min(*at, size-1)), -*b.Velocity.Axis(axis)
		}
	}
	return b
}

// walled reports whether a move crosses a wall, or ends in one from outside.
func (f *Boids) walled(from, to, move rules.Vector, jumps bool) bool {
	if f.clearance == nil {
		return false
	}
	fraction := f.TerrainFraction()
	enters := f.Terrain.IsWall(to.X>>fraction, to.Y>>fraction) && !f.Terrain.IsWall(from.X>>fraction, from.Y>>fraction)
	return enters || (!jumps && f.Terrain.Blocks(from.X, from.Y, move.X, move.Y, uint(fraction)))
}

// advance moves a boid by its velocity, as far as walls and solids allow. A boid that is poured jumps instead.
func (f *Boids) advance(id uint32, b rules.Boid, kind *rules.Flocker, now *rules.Inputs) rules.Boid {
	to, move := b, f.Solids.Slide(b.Place, b.Velocity, 0)
	to.Place = b.Place.Plus(move)
	jumps := now.Pours(id)
	if jumps {
		to.Place.X, to.Place.Y, _ = now.Poured(id)
	}
	if move != b.Velocity {
		to.Velocity = move.Limited(kind.MaxSpeed)
	}
	to = f.confine(to)
	if f.Wraps == 0 {
		move = to.Place.Minus(b.Place)
	}
	if (f.Solids.Touch(to.Place, 0) && !f.Solids.Touch(b.Place, 0)) || f.walled(b.Place, to.Place, move, jumps) {
		b.Velocity = b.Velocity.Times(-1)
		return b
	}
	return to
}

// fly adds up the forces on a boid, keeps its speed within bounds, and moves it.
func (f *Boids) fly(id uint32, b rules.Boid, sums flock.Sums, now *rules.Inputs) rules.Boid {
	kind := &f.Species[b.Species]
	force := flock.Steering(&f.Flock, id, b, sums, now).
		Plus(f.avoidance(kind, b.Place).Times(kind.MaxForce).Round(10).Times(kind.Avoid)).
		Plus(f.pointerForce(kind, b.Place, now))
	if kind.Current != 0 {
		force = force.Plus(flock.Steer(b, kind, f.current(kind, b.Place, now)).Times(kind.Current))
	}
	noise := fixed.Noise(fixed.Random(now.Key, id, rules.ForJitter), kind.Noise, f.Dimensions)
	b.Velocity = b.Velocity.Plus(force.Round(rules.WeightFraction)).Plus(noise).Limited(kind.MaxSpeed)
	if b.Velocity.Dot(b.Velocity) < kind.MinSpeed*kind.MinSpeed {
		b.Velocity = b.Velocity.Resized(kind.MinSpeed)
	}
	return f.advance(id, b, kind, now)
}
