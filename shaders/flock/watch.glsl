// How a boid sums up its neighbours.
#include "flock/near.glsl"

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
	if (SOFTWARE != 0) heed(self, other, s, sums);
	return exists && s.distance2 < self.kind.personal2 || seen != 0 && s.relation >= FLEES ? bit : 0u;
}

uint glanceAtFour(Watcher self, Run run, int i, inout Sums sums) {
	Boid w = neighbour(run, i), x = neighbour(run, i + 1), y = neighbour(run, i + 2), z = neighbour(run, i + 3);
	uint bits = glance(self, w, true, 1u, sums);
	bits |= glance(self, x, i + 1 < run.end, 2u, sums);
	bits |= glance(self, y, i + 2 < run.end, 4u, sums);
	return bits | glance(self, z, i + 3 < run.end, 8u, sums);
}

// A GPU notes the few near neighbours in a mask, and comes back for them. A processor does better with no second loop to wait on.
void watchRun(Watcher self, Run run, inout Sums sums) {
#if SOFTWARE
	for (int i = run.first; i < run.end; i += 4) glanceAtFour(self, run, i, sums);
#else
	for (int first = run.first; first < run.end; first += 32) {
		uint near = 0u;
		for (int i = first; i < min(first + 32, run.end); i += 4) near |= glanceAtFour(self, run, i, sums) << i - first;
		for (; near != 0u; near &= near - 1u) {
			Boid other = neighbour(run, first + findLSB(near));
			heed(self, other, sight(self, other, true), sums);
		}
	}
#endif
}

// isInland reports whether a slice is so far from a torus's seams that no neighbour is nearer the other way round.
bool isInland(ivec3 home) {
	ivec3 cell = ivec3(slices, 1, 1);
	return all(greaterThanEqual(min(home, grid.cells * cell - 1 - home), cell * FLAT)) && all(greaterThanEqual(grid.cells, 5 * FLAT));
}

Sums watch(Boid b, Flocker kind, ivec3 home) {
	// Mesa moves a plain uniform's load into the loop that uses it, but not a value made from one.
	kind.vision2 = abs(kind.vision2);
	kind.personal2 = abs(kind.personal2);
	Watcher self = Watcher(kind, lookoutAt(b.place, SHIFT), resized(b.velocity, UNIT));

	// The boid will meet itself among its neighbours, so the sums start with that taken out.
	ivec3 own = kind.vision2 > 0 && relationTo(kind, b) == FLOCKS ? b.velocity * b.weight : ivec3(0);
	Sums sums = Sums(ivec3(0), -own, ivec3(0), ivec3(0), ivec3(0), b.weight != 0 ? b.id + 1u : 0u);

	// A GPU gains by a loop with the seams compiled out. A software renderer would run both.
	if (SOFTWARE == 0 && WRAPS != 0 && isInland(home)) {
		self.lookout = Lookout(b.place >> SHIFT, ivec3(0), ivec3(0), SHIFT);
		for (int row = 0; row < ROWS; row++) {
			Run run = runOf(home, row);
			watchRun(self, Run(run.first, run.end, 0, 0), sums);
		}
	} else {
		for (int row = 0; row < ROWS; row++) watchRun(self, runOf(home, row), sums);
	}
	return sums;
}
