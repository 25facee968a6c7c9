// Reynolds's rules.
#include "flock/near.glsl"

const int WEIGHT_FRACTION = 8, SEES_ALL = -1 << 30;
const int FLOCKS = 0, IGNORES = 1, FLEES = 2, CHASES = 3;

// A lean shader has the grid's shift compiled in.
#ifndef SHIFT
#define SHIFT grid.shift
#endif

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

// Sums are what a boid gathers from its neighbours.
struct Sums { ivec3 away, along, toward, escape, pursuit; };

int relationTo(Flocker kind, Boid other) { return RELATES == 0 ? FLOCKS : kind.relations >> 2 * speciesOf(other) & 3; }

// glance adds a neighbour to the sums that need no division, and returns 1 if it belongs in the others.
uint glance(Boid b, Flocker kind, ivec3 ahead, Boid other, bool exists, inout Sums sums) {
	ivec3 offset = offsetTo(b.place, other.place, SHIFT);
	int distance2 = dotOf(offset, offset), relation = relationTo(kind, other);
	bool shows = exists && other.id != b.id && peak(offset) < 1 << 14 && inView(kind, ahead, offset, distance2);
	bool seen = shows && distance2 < kind.vision2;
	int weight = seen && relation == FLOCKS ? other.weight : 0;
	sums.along += other.velocity * weight;
	sums.toward += offset * weight;
	return uint(shows && distance2 < kind.personal2 || seen && relation >= FLEES);
}

// heed adds a neighbour by its unit vector over its distance. The nearest 64th of the vision counts as one distance.
void heed(Boid b, Flocker kind, Boid other, uint key, inout Sums sums) {
	ivec3 offset = offsetTo(b.place, other.place, SHIFT);
	int distance2 = dotOf(offset, offset), relation = relationTo(kind, other);
	ivec3 pull = rounded((distance2 == 0 ? apart(key, b.id, other.id) : offset) * quotient(1 << 28, max(distance2 >> 8, 256)), 13) * other.weight;
	if (RELATES == 0 || distance2 < kind.personal2 && relation != CHASES) sums.away -= pull;
	if (distance2 < kind.vision2 && relation == FLEES) sums.escape -= pull;
	if (distance2 < kind.vision2 && relation == CHASES) sums.pursuit += pull;
}

// steering is the sum of the weighted rules, with WEIGHT_FRACTION more fractional bits than a velocity.
// Few neighbours are near enough to need a division, so it notes those in a mask and comes back for them.
ivec3 steering(Boid b, ivec3 home) {
	Flocker kind = species[speciesOf(b)];
	// Mesa moves a plain uniform's load into the loop that uses it, but not a value made from one.
	kind.vision2 = abs(kind.vision2);
	kind.personal2 = abs(kind.personal2);
	uint key = hash(turn.key);
	ivec3 ahead = resized(b.velocity, UNIT);
	Sums sums = Sums(ivec3(0), ivec3(0), ivec3(0), ivec3(0), ivec3(0));
	for (int row = 0; row < ROWS; row++) {
		Run run = runOf(home, row);
		for (int first = run.first; first < run.end; first += 32) {
			uint near = 0u;
			for (int i = first, end = min(first + 32, run.end); i < end; i += 4) {
				Boid w = neighbour(run, i), x = neighbour(run, min(i + 1, end - 1)), y = neighbour(run, min(i + 2, end - 1)), z = neighbour(run, min(i + 3, end - 1));
				uint four = glance(b, kind, ahead, w, true, sums);
				four |= glance(b, kind, ahead, x, i + 1 < end, sums) << 1;
				four |= glance(b, kind, ahead, y, i + 2 < end, sums) << 2;
				four |= glance(b, kind, ahead, z, i + 3 < end, sums) << 3;
				near |= four << i - first;
			}
			for (; near != 0u; near &= near - 1u) heed(b, kind, neighbour(run, first + findLSB(near)), key, sums);
		}
	}
	ivec3 force = steer(kind, b, sums.away) * kind.separation + steer(kind, b, sums.along) * kind.alignment + steer(kind, b, sums.toward) * kind.cohesion;
	return RELATES == 0 ? force : force + steer(kind, b, sums.escape) * kind.flee + steer(kind, b, sums.pursuit) * kind.chase;
}
