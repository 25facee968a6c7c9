// Reynolds's rules.
#include "flock/near.glsl"

const int WEIGHT_FRACTION = 8, SEES_ALL = -1 << 30;
const int FLOCKS = 0, IGNORES = 1, FLEES = 2, CHASES = 3;

// A lean shader has the grid's shift compiled in, and whether its cells are too SNUG for a square to overflow.
#ifndef SHIFT
#define SHIFT grid.shift
#define SNUG 0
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

// Sums are what a boid gathers from its neighbours. Each one on its very spot adds the complement of its id to twins.
struct Sums {
	ivec3 away, along, toward, escape, pursuit;
	uint twins;
};

// Watcher is what a boid needs to look at each neighbour.
struct Watcher {
	Flocker kind;
	Lookout lookout;
	ivec3 ahead;
};

// notice adds a neighbour to the sums. It has no branch, so that several can be under way at once.
void notice(Watcher self, Boid other, bool exists, inout Sums sums) {
	ivec3 offset = offsetFrom(self.lookout, other.place);
	int distance2 = dotOf(offset, offset), relation = RELATES == 0 ? FLOCKS : self.kind.relations >> 2 * speciesOf(other) & 3;
	bool shows = exists && (SNUG != 0 || peak(offset) < 1 << 14) && inView(self.kind, self.ahead, offset, distance2);
	int weight = shows ? other.weight : 0, seen = distance2 < self.kind.vision2 ? weight : 0;
	// The unit vector over the distance. The nearest 64th of the vision counts as one distance.
	ivec3 pull = rounded(offset * quotient(1 << 28, max(distance2 >> 8, 256)), 13);
	sums.twins += shows && distance2 == 0 ? ~other.id : 0u;
	sums.away -= pull * (distance2 < self.kind.personal2 && relation != CHASES ? weight : 0);
	sums.along += other.velocity * (relation == FLOCKS ? seen : 0);
	sums.toward += offset * (relation == FLOCKS ? seen : 0);
	sums.escape -= pull * (relation == FLEES ? seen : 0);
	sums.pursuit += pull * (relation == CHASES ? seen : 0);
}

// steering is the sum of the weighted rules, with WEIGHT_FRACTION more fractional bits than a velocity.
ivec3 steering(Boid b, ivec3 home) {
	Flocker kind = species[speciesOf(b)];
	// Mesa moves a plain uniform's load into the loop that uses it, but not a value made from one.
	kind.vision2 = abs(kind.vision2);
	kind.personal2 = abs(kind.personal2);
	Watcher self = Watcher(kind, lookoutAt(b.place, SHIFT), resized(b.velocity, UNIT));

	// The boid will meet itself among its neighbours, so the sums start with that taken out.
	Sums sums = Sums(ivec3(0), ivec3(0), ivec3(0), ivec3(0), ivec3(0), 0u);
	notice(self, b, b.weight != 0, sums);
	sums.along = -sums.along;
	sums.twins = -sums.twins;
	for (int row = 0; row < ROWS; row++) {
		Run run = runOf(home, row);
		for (int i = run.first; i < run.end; i += 4) {
			Boid w = neighbour(run, i), x = neighbour(run, i + 1), y = neighbour(run, i + 2), z = neighbour(run, i + 3);
			notice(self, w, true, sums);
			notice(self, x, i + 1 < run.end, sums);
			notice(self, y, i + 2 < run.end, sums);
			notice(self, z, i + 3 < run.end, sums);
		}
	}
	if (sums.twins != 0u && kind.personal2 > 0) sums.away -= apart(hash(turn.key + b.id + ~sums.twins), b.id, ~sums.twins) * 128;
	ivec3 force = steer(kind, b, sums.away) * kind.separation + steer(kind, b, sums.along) * kind.alignment + steer(kind, b, sums.toward) * kind.cohesion;
	return RELATES == 0 ? force : force + steer(kind, b, sums.escape) * kind.flee + steer(kind, b, sums.pursuit) * kind.chase;
}
