// Reynolds's rules.
#include "flock/watch.glsl"

const int WEIGHT_FRACTION = 8;

// steer turns a desired direction into a force.
ivec3 steer(Flocker kind, Boid b, ivec3 desired) {
	return desired == ivec3(0) ? desired : limited(resized(desired, kind.maxSpeed) - b.velocity, kind.maxForce);
}

// steering is the sum of the weighted rules, with WEIGHT_FRACTION more fractional bits than a velocity.
ivec3 steering(Boid b, ivec3 home) {
	Flocker kind = species[speciesOf(b)];
	Sums sums = watch(b, kind, home);
	// Those on its very spot push as one neighbour would, whose id is made from all of theirs.
	if (sums.twins != 0u && kind.personal2 > 0) sums.away -= apart(hash(turn.key + b.id + ~sums.twins), b.id, ~sums.twins) * 128;
	ivec3 force = steer(kind, b, sums.away) * kind.separation + steer(kind, b, sums.along) * kind.alignment + steer(kind, b, sums.toward) * kind.cohesion;
	return RELATES == 0 ? force : force + steer(kind, b, sums.escape) * kind.flee + steer(kind, b, sums.pursuit) * kind.chase;
}
