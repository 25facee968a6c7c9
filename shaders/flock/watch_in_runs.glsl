// How flock/watch.glsl walks the neighbours on a GPU: a row at a time, and twice, since only the few close ones need a division.

Sighting sight(Watcher self, Boid other, bool exists) { return sightAt(self, other, offsetFrom(self.viewpoint, other.place), exists); }

// glance has a boid follow a neighbour, and returns a bit if it must heed that one too.
uint glance(Watcher self, Boid other, bool exists, uint bit, inout Sums sums) {
	Sighting s = sight(self, other, exists);
	follow(self.kind, s, sums);
	bool close = exists && s.distance2 < self.kind.personal2;
	bool hunted = s.weight != 0 && s.distance2 < self.kind.vision2 && s.relation >= FLEES;
	return close || hunted ? bit : 0u;
}

uint glanceAtFour(Watcher self, Run run, int i, inout Sums sums) {
	Boid w = neighbour(run, i), x = neighbour(run, i + 1), y = neighbour(run, i + 2), z = neighbour(run, i + 3);
	uint bits = glance(self, w, true, 1u, sums);
	bits |= glance(self, x, i + 1 < run.end, 2u, sums);
	bits |= glance(self, y, i + 2 < run.end, 4u, sums);
	return bits | glance(self, z, i + 3 < run.end, 8u, sums);
}

// watchRun notes those to heed in a mask, and comes back for them.
void watchRun(Watcher self, Run run, inout Sums sums) {
	for (int first = run.first; first < run.end; first += 32) {
		uint noted = 0u;
		for (int i = first; i < min(first + 32, run.end); i += 4) noted |= glanceAtFour(self, run, i, sums) << (i - first);
		for (; noted != 0u; noted &= noted - 1u) heed(self.kind, sight(self, neighbour(run, first + findLSB(noted)), true), sums);
	}
}

// isFarFromEdges reports whether a slice is so far from a torus's edges that no neighbour is nearer the other way round.
bool isFarFromEdges(ivec3 home) {
	ivec3 cell = ivec3(slices, 1, 1);
	return all(greaterThanEqual(min(home, grid.cells * cell - 1 - home), cell * FLAT)) && all(greaterThanEqual(grid.cells, 5 * FLAT));
}

// Boids far from the world's edge, which are most of them, take a loop with no wrap-around test.
void watchAlone(Watcher self, inout Sums sums) {
	if (WRAPS && isFarFromEdges(self.home)) {
		self.viewpoint = Viewpoint(self.place >> SHIFT, ivec3(0), ivec3(0), SHIFT);
		for (int row = 0; row < ROWS; row++) {
			Run run = runOf(rowFor(self, row));
			watchRun(self, Run(run.first, run.end, 0, 0), sums);
		}
	} else {
		for (int row = 0; row < ROWS; row++) watchRun(self, runOf(rowFor(self, row)), sums);
	}
}

void watchAround(inout Watcher team[TEAM]) { EACH_MEMBER(watchAlone(team[m], team[m].sums)) }
