package flock

import (
	"iter"

	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/rules"
)

// Steering returns the sum of the weighted rules for a boid, with rules.WeightFraction more fractional bits than a velocity.
func Steering(f *rules.Flock, id uint32, b rules.Boid, neighbours iter.Seq[*Neighbour], key uint32) rules.Vector {
	kind := &f.Species[b.Species]
	ahead := b.Velocity.Resized(fixed.Unit)
	var away, along, toward, escape, pursuit rules.Vector
	var twins uint32
	for other := range neighbours {
		offset := Offset(&f.Grid, b.Place, other.Place, f.Shift)
		distance2 := offset.Dot(offset)
		if other.ID == id || offset.Peak() >= 1<<14 || distance2 >= max(kind.Vision2, kind.Personal2) || !inView(kind, ahead, offset, distance2) {
			continue
		}
		if distance2 == 0 {
			twins += ^other.ID
		}
		// The unit vector over the distance. The nearest 64th of the vision counts as one distance.
		pull := offset.Times(1 << 28 / max(distance2>>8, 256)).Round(13).Times(other.Weight)

		relation := kind.Relations >> (2 * other.Species) & 3
		if distance2 < kind.Personal2 && relation != rules.Chases {
			away = away.Minus(pull)
		}
		switch {
		case distance2 >= kind.Vision2:
		case relation == rules.Flocks:
			along, toward = along.Plus(other.Velocity.Times(other.Weight)), toward.Plus(offset.Times(other.Weight))
		case relation == rules.Flees:
			escape = escape.Minus(pull)
		case relation == rules.Chases:
			pursuit = pursuit.Plus(pull)
		}
	}
	// Those on its very spot push as one neighbour would, whose id is made from all of theirs.
	if twin := ^twins; twins != 0 && kind.Personal2 > 0 {
		away = away.Minus(Apart(fixed.Hash(key+id+twin), id, twin, f.Dimensions).Times(128))
	}
	force := steer(kind, b, away).Times(kind.Separation)
	force = force.Plus(steer(kind, b, along).Times(kind.Alignment))
	force = force.Plus(steer(kind, b, toward).Times(kind.Cohesion))
	force = force.Plus(steer(kind, b, escape).Times(kind.Flee))
	return force.Plus(steer(kind, b, pursuit).Times(kind.Chase))
}

// inView compares cosines by their signed squares, which needs no root. A boid at rest sees all round.
func inView(kind *rules.Flocker, ahead, offset rules.Vector, distance2 int32) bool {
	if kind.Blinkers == rules.SeesAll || ahead == (rules.Vector{}) {
		return true
	}
	forward := fixed.Round(offset.Dot(ahead), fixed.UnitFraction)
	return forward*fixed.Abs(forward) >= fixed.MulHighSigned(4*distance2, kind.Blinkers)
}

// steer turns a desired direction into a force.
func steer(kind *rules.Flocker, b rules.Boid, desired rules.Vector) rules.Vector {
	if desired == (rules.Vector{}) {
		return desired
	}
	return desired.Resized(kind.MaxSpeed).Minus(b.Velocity).Limited(kind.MaxForce)
}
