// What a boid makes of one neighbour.
#include "flock/world.glsl"

const int SEES_ALL = -1 << 30;
const int FLOCKS = 0, IGNORES = 1, FLEES = 2, CHASES = 3;

// A lean shader has the grid's shift compiled in, and whether its cells are too SNUG for a square to overflow.
#ifndef SHIFT
#define SHIFT grid.shift
#define SNUG 0
#endif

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

int relationTo(Flocker kind, Boid other) { return RELATES == 0 ? FLOCKS : kind.relations >> 2 * speciesOf(other) & 3; }

// inView compares cosines by their signed squares, which needs no root. A boid at rest sees all round.
bool inView(Flocker kind, ivec3 ahead, ivec3 offset, int distance2) {
	if (BLINKERED == 0) return true;
	int forward = rounded(dotOf(offset, ahead), UNIT_FRACTION);
	return kind.blinkers == SEES_ALL || ahead == ivec3(0) || forward * abs(forward) >= mulHighSigned(4 * distance2, kind.blinkers);
}

// Sighting is a neighbour as a boid sees it. One that is out of view has no weight.
struct Sighting {
	ivec3 offset;
	int distance2, relation, weight;
};

Sighting sight(Watcher self, Boid other, bool exists) {
	ivec3 offset = offsetFrom(self.lookout, other.place);
	int distance2 = dotOf(offset, offset);
	bool shows = exists && (SNUG != 0 || peak(offset) < 1 << 14) && inView(self.kind, self.ahead, offset, distance2);
	return Sighting(offset, distance2, relationTo(self.kind, other), shows ? other.weight : 0);
}

// heed adds a neighbour by its unit vector over its distance. The nearest 64th of the vision counts as one distance.
void heed(Watcher self, Boid other, Sighting s, inout Sums sums) {
	ivec3 pull = rounded(s.offset * quotient(1 << 28, max(s.distance2 >> 8, 256)), 13);
	int seen = s.distance2 < self.kind.vision2 ? s.weight : 0;
	sums.twins += s.distance2 == 0 && s.weight != 0 ? ~other.id : 0u;
	sums.away -= pull * (s.distance2 < self.kind.personal2 && s.relation != CHASES ? s.weight : 0);
	sums.escape -= pull * (s.relation == FLEES ? seen : 0);
	sums.pursuit += pull * (s.relation == CHASES ? seen : 0);
}

// glance adds a neighbour to the sums that need no division, and returns a bit if it is near enough to heed.
uint glance(Watcher self, Boid other, bool exists, uint bit, inout Sums sums) {
	Sighting s = sight(self, other, exists);
	int seen = s.distance2 < self.kind.vision2 ? s.weight : 0;
	sums.along += other.velocity * (s.relation == FLOCKS ? seen : 0);
	sums.toward += s.offset * (s.relation == FLOCKS ? seen : 0);
	return exists && s.distance2 < self.kind.personal2 || seen != 0 && s.relation >= FLEES ? bit : 0u;
}
