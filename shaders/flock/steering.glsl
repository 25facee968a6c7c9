// Reynolds's rules, which boids and strands share. The twin is cpuref/internal/flock/steering.go.
#include "lib/inputs.glsl"
#include "flock/world.glsl"

const int WEIGHT_FRACTION = 8, SEES_ALL = -(1 << 30);
const int FLOCKS = 0, IGNORES = 1, FLEES = 2, CHASES = 3;

// Sighting is a neighbour as a boid sees it. One that is out of view has no weight.
struct Sighting {
	ivec3 offset, velocity;
	int distance2, relation, weight;
	uint id;
};

// Sums are what a boid gathers from its neighbours. Each one on its very spot adds the complement of its id to twins.
struct Sums {
	ivec3 away, along, toward, escape, pursuit;
	uint twins;
};

// inView compares cosines by their signed squares, which needs no root. A boid at rest sees all round.
bool inView(Flocker kind, ivec3 ahead, ivec3 offset, int distance2) {
	if (kind.viewCosine == SEES_ALL || ahead == ivec3(0)) return true;
	int forward = rounded(dotOf(offset, ahead), UNIT_FRACTION);
	return forward * abs(forward) >= mulHighSigned(4 * distance2, kind.viewCosine);
}

// follow adds a neighbour to the sums for alignment and cohesion.
void follow(Flocker kind, Sighting other, inout Sums sums) {
	int weight = other.distance2 < kind.vision2 && other.relation == FLOCKS ? other.weight : 0;
	sums.along += other.velocity * weight;
	sums.toward += other.offset * weight;
}

// heed adds a neighbour to the sums for separation, fleeing and chasing. In these it pulls by
// its direction over its distance. Within a 64th of the vision, the pull grows no more.
void heed(Flocker kind, Sighting other, inout Sums sums) {
	ivec3 pull = rounded(other.offset * inverseOf(max(other.distance2 >> 8, 256)), 13) * other.weight;
	bool seen = other.distance2 < kind.vision2;
	if (other.distance2 == 0 && other.weight != 0) sums.twins += ~other.id;
	if (other.distance2 < kind.personal2 && other.relation != CHASES) sums.away -= pull;
	if (seen && other.relation == FLEES) sums.escape -= pull;
	if (seen && other.relation == CHASES) sums.pursuit += pull;
}

// steer turns a desired direction into a force.
ivec3 steer(Boid b, Flocker kind, ivec3 desired) {
	return desired == ivec3(0) ? desired : limited(resized(desired, kind.maxSpeed) - b.velocity, kind.maxForce);
}

// steering is the sum of the weighted rules, with WEIGHT_FRACTION more fractional bits than a velocity.
ivec3 steering(Boid b, Flocker kind, Sums sums) {
	// Those on its very spot push as one neighbour would, whose id is made from all of theirs.
	uint twin = ~sums.twins;
	if (sums.twins != 0u && kind.personal2 > 0) sums.away -= apart(hash(now.key + b.id + twin), b.id, twin) * 128;
	return steer(b, kind, sums.away) * kind.separation + steer(b, kind, sums.along) * kind.alignment +
		steer(b, kind, sums.toward) * kind.cohesion + steer(b, kind, sums.escape) * kind.flee + steer(b, kind, sums.pursuit) * kind.chase;
}
