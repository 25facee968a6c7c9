package flock

import (
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// Reynolds's rules, which boids and strands share. The twin is shaders/flock/steering.glsl.

// sighting is a neighbour as a boid sees it.
type sighting struct {
	*Neighbour
	offset              rules.Vector
	distance2, relation int32
}

// Sums are what a boid gathers from its neighbours. Each one on its very spot adds the complement of its id to twins.
type Sums struct {
	away, along, toward, escape, pursuit rules.Vector
	twins                                uint32
}

// inView compares cosines by their signed squares, which needs no root. A boid at rest sees all round.
func inView(kind *rules.Flocker, ahead, offset rules.Vector, distance2 int32) bool {
	if kind.ViewCosine == rules.SeesAll || ahead == (rules.Vector{}) {
		return true
	}
	forward := fixed.Round(offset.Dot(ahead), fixed.UnitFraction)
	return forward*fixed.Abs(forward) >= fixed.MulHighSigned(4*distance2, kind.ViewCosine)
}

// follow adds a neighbour to the sums for alignment and cohesion.
func follow(kind *rules.Flocker, other *sighting, sums *Sums) {
	if other.distance2 < kind.Vision2 && other.relation == rules.Flocks {
		sums.along = sums.along.Plus(other.Velocity.Times(other.Weight))
		sums.toward = sums.toward.Plus(other.offset.Times(other.Weight))
	}
}

// heed adds a neighbour to the sums for separation, fleeing and chasing. In these it pulls by
// its direction over its distance. Within a 64th of the vision, the pull grows no more.
func heed(kind *rules.Flocker, other *sighting, sums *Sums) {
	pull := other.offset.Times((1 << 28) / max(other.distance2>>8, 256)).Round(13).Times(other.Weight)
	seen := other.distance2 < kind.Vision2
	if other.distance2 == 0 {
		sums.twins += ^other.ID
	}
	if other.distance2 < kind.Personal2 && other.relation != rules.Chases {
		sums.away = sums.away.Minus(pull)
	}
	if seen && other.relation == rules.Flees {
		sums.escape = sums.escape.Minus(pull)
	}
	if seen && other.relation == rules.Chases {
		sums.pursuit = sums.pursuit.Plus(pull)
	}
}

// Steer turns a desired direction into a force.
func Steer(b rules.Boid, kind *rules.Flocker, desired rules.Vector) rules.Vector {
	if desired == (rules.Vector{}) {
		return desired
	}
	return desired.Resized(kind.MaxSpeed).Minus(b.Velocity).Limited(kind.MaxForce)
}

// Steering is the sum of the weighted rules, with rules.WeightFraction more fractional bits than a velocity.
func Steering(f *rules.Flock, id uint32, b rules.Boid, sums Sums, now *rules.Inputs) rules.Vector {
	kind := &f.Species[b.Species]
	// Those on its very spot push as one neighbour would, whose id is made from all of theirs.
	if twin := ^sums.twins; sums.twins != 0 && kind.Personal2 > 0 {
		sums.away = sums.away.Minus(Apart(fixed.Hash(now.Key+id+twin), id, twin, f.Dimensions).Times(128))
	}
	return Steer(b, kind, sums.away).Times(kind.Separation).
		Plus(Steer(b, kind, sums.along).Times(kind.Alignment)).
		Plus(Steer(b, kind, sums.toward).Times(kind.Cohesion)).
		Plus(Steer(b, kind, sums.escape).Times(kind.Flee)).
		Plus(Steer(b, kind, sums.pursuit).Times(kind.Chase))
}
