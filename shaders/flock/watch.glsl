// Finds a boid's neighbours, and hands each to the steering. This is where the steering's tuning is.
#include "flock/near.glsl"
#include "flock/steering.glsl"

// A lean shader sets these for its scene. A general one can do any.
#ifndef SHIFT
#define SHIFT grid.shift
#define SNUG false // the cells are too small for the square of an offset to overflow
#endif
#ifndef ALL_ROUND
#define ALL_ROUND false // no species has a blind angle
#endif
#ifndef DRIFTS
#define DRIFTS true // some species follows a current
#endif
#ifndef SHOVED
#define SHOVED false // agents have moved since they were sorted, so whole cells decide who meets whom
#endif
#ifndef TEAM
#define TEAM 1 // the boids of an invocation: 1 or 4
#endif

#define EACH_MEMBER(part) { const int m = 0; part; } if (TEAM == 4) { { const int m = 1 % TEAM; part; } { const int m = 2 % TEAM; part; } { const int m = 3 % TEAM; part; } }

// Watcher is what a boid needs to look at each neighbour. Its home is the slice that it was sorted into.
struct Watcher {
	Flocker kind;
	Viewpoint viewpoint;
	ivec3 place, home, ahead;
	Sums sums;
};

Row rowFor(Watcher self, int number) { return SHOVED ? rowOf(self.home, number) : chordOf(self.place, number); }

int relationTo(Flocker kind, Boid other) { return RELATES ? (kind.relations >> (2 * speciesOf(other))) & 3 : FLOCKS; }

Sighting sightAt(Watcher self, Boid other, ivec3 offset, bool exists) {
	int distance2 = dotOf(offset, offset);
	bool fits = SNUG ? TEAM == 1 || abs(offset.x) < (1 << 14) : peak(offset) < (1 << 14);
	bool shows = exists && fits && (ALL_ROUND || inView(self.kind, self.ahead, offset, distance2));
	return Sighting(offset, other.velocity, distance2, relationTo(self.kind, other), shows ? other.weight : 0, other.id);
}

// Each of these defines watchAround, which fills in the sums of a team. docs/speed.md says what the first saves on a software renderer.
#if SOFTWARE
#include "flock/watch_in_chains.glsl"
#else
#include "flock/watch_in_runs.glsl"
#endif

// watcherOf is a boid that has yet to look, and that was at a place when the flock was sorted.
Watcher watcherOf(Boid b, ivec3 sortedAt) {
	Flocker kind = species[speciesOf(b)];
	kind.vision2 = hoisted(kind.vision2);
	kind.personal2 = hoisted(kind.personal2);
	// The boid will meet itself among its neighbours, so its sums start with that taken out.
	ivec3 own = kind.vision2 > 0 && relationTo(kind, b) == FLOCKS ? b.velocity * b.weight : ivec3(0);
	Sums sums = Sums(ivec3(0), -own, ivec3(0), ivec3(0), ivec3(0), b.weight != 0 ? b.id + 1u : 0u);
	return Watcher(kind, viewpointAt(b.place, SHIFT), b.place, sliceOf(sortedAt), resized(b.velocity, UNIT), sums);
}
