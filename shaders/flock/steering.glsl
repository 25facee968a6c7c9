// Reynolds's rules.
#include "flock/near.glsl"

const int WEIGHT_FRACTION = 8, SEES_ALL = -1 << 30;
const int FLOCKS = 0, IGNORES = 1, FLEES = 2, CHASES = 3;

// steer turns a desired direction into a force.
ivec3 steer(Flocker kind, Boid b, ivec3 desired) {
	return desired == ivec3(0) ? desired : limited(resized(desired, kind.maxSpeed) - b.velocity, kind.maxForce);
}

// inView compares cosines by their signed squares, which needs no root. A boid at rest sees all round.
bool inView(Flocker kind, ivec3 ahead, ivec3 offset, int distance2) {
	if (BLINKERED == 0) return true;
	int forward = rounded(dotOf(offset, ahead), UNIT_FRACTION);
	return kind.blinkers == SEES_ALL || ahead == ivec3(0) || forward * abs(forward) >= mulHighSigned(4 * distance2, kind.blinkers);
}

// steering is the sum of the weighted rules, with WEIGHT_FRACTION more fractional bits than a velocity.
ivec3 steering(Boid b, ivec3 home) {
	Flocker kind = species[speciesOf(b)];
	ivec3 ahead = resized(b.velocity, UNIT);
	ivec3 away = ivec3(0), along = ivec3(0), toward = ivec3(0), escape = ivec3(0), pursuit = ivec3(0);
	int shift = grid.shift;
	for (int row = 0; row < ROWS; row++) {
		Run run = runOf(home, row);
		for (int i = run.first; i < run.end; i++) {
			Boid other = neighbour(run, i);
			ivec3 offset = offsetTo(b.place, other.place, shift);
			int distance2 = dotOf(offset, offset);
			int weight = other.id != b.id && peak(offset) < 1 << 14 && inView(kind, ahead, offset, distance2) ? other.weight : 0;

			// The unit vector over the distance. The nearest 64th of the vision counts as one distance.
			ivec3 pull = distance2 == 0 ? apart(b.id, other.id) : offset;
			pull = rounded(pull * quotient(1 << 28, max(distance2 >> 8, 256)), 13);

			int relation = RELATES == 0 ? FLOCKS : kind.relations >> 2 * speciesOf(other) & 3;
			int seen = distance2 < kind.vision2 ? weight : 0, flocking = relation == FLOCKS ? seen : 0;
			away -= pull * (distance2 < kind.personal2 && relation != CHASES ? weight : 0);
			along += other.velocity * flocking;
			toward += offset * flocking;
			escape -= pull * (relation == FLEES ? seen : 0);
			pursuit += pull * (relation == CHASES ? seen : 0);
		}
	}
	ivec3 force = steer(kind, b, away) * kind.separation + steer(kind, b, along) * kind.alignment + steer(kind, b, toward) * kind.cohesion;
	return RELATES == 0 ? force : force + steer(kind, b, escape) * kind.flee + steer(kind, b, pursuit) * kind.chase;
}
