// Reynolds's rules.
#include "flock/near.glsl"
#include "flock/sight.glsl"
#if SOFTWARE
#include "flock/watch_together.glsl"
#else
#include "flock/watch_alone.glsl"
#endif

const int WEIGHT_FRACTION = 8;

// steer turns a desired direction into a force.
ivec3 steer(Flocker kind, Boid b, ivec3 desired) {
	return desired == ivec3(0) ? desired : limited(resized(desired, kind.maxSpeed) - b.velocity, kind.maxForce);
}

// steering is the sum of the weighted rules, with WEIGHT_FRACTION more fractional bits than a velocity.
ivec3 steering(Boid b, Sums sums) {
	Flocker kind = species[speciesOf(b)];
	// Those on its very spot push as one neighbour would, whose id is made from all of theirs.
	if (sums.twins != 0u && kind.personal2 > 0) sums.away -= apart(hash(turn.key + b.id + ~sums.twins), b.id, ~sums.twins) * 128;
	ivec3 force = steer(kind, b, sums.away) * kind.separation + steer(kind, b, sums.along) * kind.alignment + steer(kind, b, sums.toward) * kind.cohesion;
	return RELATES == 0 ? force : force + steer(kind, b, sums.escape) * kind.flee + steer(kind, b, sums.pursuit) * kind.chase;
}
