// What both ways of watching neighbours share.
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

// Watcher is what a boid needs to look at each neighbour. Its home is the slice that it was sorted into.
struct Watcher {
	Flocker kind;
	Lookout lookout;
	ivec3 place, home, ahead;
};

int relationTo(Flocker kind, Boid other) { return RELATES == 0 ? FLOCKS : kind.relations >> 2 * speciesOf(other) & 3; }

Watcher watcherOf(Boid b, ivec3 home) {
	Flocker kind = species[speciesOf(b)];
	// Mesa moves a plain uniform's load into the loop that uses it, but not a value made from one.
	kind.vision2 = abs(kind.vision2);
	kind.personal2 = abs(kind.personal2);
	return Watcher(kind, lookoutAt(b.place, SHIFT), b.place, home, resized(b.velocity, UNIT));
}

// A boid will meet itself among its neighbours, so its sums start with that taken out.
Sums firstSums(Boid b, Flocker kind) {
	ivec3 own = kind.vision2 > 0 && relationTo(kind, b) == FLOCKS ? b.velocity * b.weight : ivec3(0);
	return Sums(ivec3(0), -own, ivec3(0), ivec3(0), ivec3(0), b.weight != 0 ? b.id + 1u : 0u);
}

// inView compares cosines by their signed squares, which needs no root. A boid at rest sees all round.
bool inView(Flocker kind, ivec3 ahead, ivec3 offset, int distance2) {
	if (BLINKERED == 0) return true;
	int forward = rounded(dotOf(offset, ahead), UNIT_FRACTION);
	return kind.blinkers == SEES_ALL || ahead == ivec3(0) || forward * abs(forward) >= mulHighSigned(4 * distance2, kind.blinkers);
}

// inverseOf is 2^28 / d, for d from 2^8 to 2^23. With a numerator that is 4 ULP too large, and a division
// within GLSL's 2.5, the estimate is the quotient or one more. A GPU keeps the wider margin of two comparisons.
int inverseOf(int d) {
	if (SOFTWARE == 0) return quotient(1 << 28, d);
	int estimate = int(float((1 << 28) + 128) / float(d));
	return estimate + ((1 << 28) - estimate * d >> 31);
}

// pullOf is the unit vector over the distance. The nearest 64th of the vision counts as one distance.
ivec3 pullOf(ivec3 offset, int distance2) { return rounded(offset * inverseOf(max(distance2 >> 8, 256)), 13); }
