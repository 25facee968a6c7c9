// How a boid sums up its neighbours on a GPU, where a team is one boid.
#include "flock/near.glsl"
#include "flock/sight.glsl"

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

// heed adds a neighbour to the sums that need a division.
void heed(Watcher self, Boid other, Sighting s, inout Sums sums) {
	ivec3 pull = pullOf(s.offset, s.distance2);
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

uint glanceAtFour(Watcher self, Run run, int i, inout Sums sums) {
	Boid w = neighbour(run, i), x = neighbour(run, i + 1), y = neighbour(run, i + 2), z = neighbour(run, i + 3);
	uint bits = glance(self, w, true, 1u, sums);
	bits |= glance(self, x, i + 1 < run.end, 2u, sums);
	bits |= glance(self, y, i + 2 < run.end, 4u, sums);
	return bits | glance(self, z, i + 3 < run.end, 8u, sums);
}

// watchRun notes the few near neighbours in a mask, and comes back for them.
void watchRun(Watcher self, Run run, inout Sums sums) {
	for (int first = run.first; first < run.end; first += 32) {
		uint near = 0u;
		for (int i = first; i < min(first + 32, run.end); i += 4) near |= glanceAtFour(self, run, i, sums) << i - first;
		for (; near != 0u; near &= near - 1u) {
			Boid other = neighbour(run, first + findLSB(near));
			heed(self, other, sight(self, other, true), sums);
		}
	}
}

// isInland reports whether a slice is so far from a torus's seams that no neighbour is nearer the other way round.
bool isInland(ivec3 home) {
	ivec3 cell = ivec3(slices, 1, 1);
	return all(greaterThanEqual(min(home, grid.cells * cell - 1 - home), cell * FLAT)) && all(greaterThanEqual(grid.cells, 5 * FLAT));
}

// watchAround has a loop with the seams compiled out, for the many boids that are inland.
void watchAround(Watcher self, inout Sums sums) {
	ivec3 home = self.home;
	if (WRAPS != 0 && isInland(home)) {
		self.lookout = Lookout(self.place >> SHIFT, ivec3(0), ivec3(0), SHIFT);
		for (int row = 0; row < ROWS; row++) {
			Run run = runOf(home, row);
			watchRun(self, Run(run.first, run.end, 0, 0), sums);
		}
	} else {
		for (int row = 0; row < ROWS; row++) watchRun(self, runOf(home, row), sums);
	}
}

void watch(Watcher team[TEAM], inout Sums sums[TEAM]) { watchAround(team[0], sums[0]); }
