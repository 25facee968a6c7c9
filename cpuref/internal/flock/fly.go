package flock

import (
	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/terrain"
)

// fly steers and moves every boid. The grid holds the old state, so the order does not matter.
func (f *Boids) fly(turn *rules.Turn) {
	parallel.Over(len(f.boids), Grain, func(from, to int) {
		for id := uint32(from); id < uint32(to); id++ {
			b := f.boids[id]
			kind := &f.Species[b.Species]
			force := Steering(&f.Flock, id, b, f.grid.Near(b.Place), turn.Key).
				Plus(f.wariness(kind, b.Place).Times(kind.MaxForce).Round(10).Times(kind.Avoid)).
				Plus(f.startle(kind, b.Place, turn))
			noise := fixed.Noise(fixed.Random(turn.Key, id, rules.ForJitter), kind.Noise, f.Dimensions)
			if b.Velocity = b.Velocity.Plus(force.Round(rules.WeightFraction)).Plus(noise).Limited(kind.MaxSpeed); b.Velocity.Dot(b.Velocity) < kind.MinSpeed*kind.MinSpeed {
				b.Velocity = b.Velocity.Resized(kind.MinSpeed)
			}
			f.boids[id] = f.advance(b, id, turn)
		}
	})
}

// wariness points away from edges, walls and solids. Each adds from 0 at the look-ahead to 1024 at its surface.
func (f *Boids) wariness(kind *rules.Flocker, p rules.Vector) (sum rules.Vector) {
	nearness := func(distance int32) int32 {
		return (kind.LookAhead - max(0, min(distance, kind.LookAhead))) << 8 / (kind.LookAhead >> 2)
	}
	for axis := 0; f.Wraps == 0 && axis < f.Dimensions; axis++ {
		*sum.Axis(axis) = nearness(*p.Axis(axis)) - nearness(*f.Size.Axis(axis)-1-*p.Axis(axis))
	}
	if f.clearance != nil {
		cell := p.Floor(f.TerrainFraction())
		x, y := terrain.Offset(f.clearance[cell.Y*f.Terrain.Width+cell.X])
		away := rules.Vector{X: -x, Y: -y}.Times(1 << f.TerrainFraction())
		sum = sum.Plus(away.Resized(nearness(away.Length())))
	}
	for i := range f.Solids {
		normal, distance := f.Solids[i].Away(p)
		sum = sum.Plus(normal.Times(nearness(distance)).Round(fixed.UnitFraction))
	}
	return sum
}

// startle is the pointer's force, which outweighs any rule.
func (f *Boids) startle(kind *rules.Flocker, p rules.Vector, turn *rules.Turn) rules.Vector {
	if turn.Gesture != rules.Scatter && turn.Gesture != rules.Attract {
		return rules.Vector{}
	}
	offset := Offset(&f.Grid, p, turn.To, 0)
	switch distance := offset.Length(); {
	case turn.Gesture == rules.Scatter && distance < 4*turn.Radius:
		return offset.Resized(kind.MaxForce).Times(-8 << rules.WeightFraction)
	case turn.Gesture == rules.Attract && distance < 16*turn.Radius:
		return offset.Resized(kind.MaxForce).Times(3 << rules.WeightFraction)
	}
	return rules.Vector{}
}

// advance moves a boid by its velocity, as far as walls and solids allow. A boid that is poured jumps instead.
func (f *Boids) advance(b rules.Boid, id uint32, turn *rules.Turn) rules.Boid {
	to, move := b, f.Solids.Slide(b.Place, b.Velocity, 0)
	pours := turn.Gesture == rules.Pour && fixed.Chance(fixed.Random(turn.Key, id, rules.ForPouring), rules.PourShare)
	if to.Place = b.Place.Plus(move); pours {
		to.Place.X, to.Place.Y, _ = turn.Poured(id)
	}
	if move != b.Velocity {
		to.Velocity = move.Limited(f.Species[b.Species].MaxSpeed)
	}
	if to = f.confine(to); f.Wraps == 0 {
		move = to.Place.Minus(b.Place)
	}
	if f.Solids.Touch(to.Place, 0) && !f.Solids.Touch(b.Place, 0) || f.walled(b.Place, to.Place, move, pours) {
		b.Velocity = b.Velocity.Times(-1)
		return b
	}
	return to
}

func (f *Boids) walled(from, to, move rules.Vector, jumps bool) bool {
	if f.clearance == nil {
		return false
	}
	fraction := f.TerrainFraction()
	return !jumps && f.Terrain.Blocks(from.X, from.Y, move.X, move.Y, uint(fraction)) ||
		f.Terrain.IsWall(to.X>>fraction, to.Y>>fraction) && !f.Terrain.IsWall(from.X>>fraction, from.Y>>fraction)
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
