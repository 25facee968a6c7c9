// How a boid sums up its neighbours.
#include "flock/chain.glsl"
#include "flock/sight.glsl"

#if SOFTWARE

// meet does all the work on a neighbour at once, since a second loop over the near ones would cost a processor more.
void meet(Watcher self, Boid other, bool exists, inout Sums sums) {
	glance(self, other, exists, 0u, sums);
	heed(self, other, sight(self, other, exists), sums);
}

// These loops test at the bottom. Mesa runs one that tests at the top once more, with every lane idle.
void watchChain(Watcher self, Chain chain, inout Sums sums) {
	int n = 0, end = chain.ends.z;
	do {
		Boid w = link(chain, n), x = link(chain, n + 1), y = link(chain, n + 2), z = link(chain, n + 3);
		meet(self, w, n < end, sums);
		meet(self, x, n + 1 < end, sums);
		meet(self, y, n + 2 < end, sums);
		meet(self, z, n + 3 < end, sums);
		n += 4;
	} while (n < end);
}

// watchAround takes a chain from each layer, and a second if the slices go on beyond a torus's seam.
void watchAround(Watcher self, Boid b, ivec3 home, inout Sums sums) {
	int across = grid.cells.x * slices, left = home.x - slices, right = home.x + slices + 1, row = 0;
	bool laps = WRAPS != 0 && across > 1 && (left < 0 || right > across), beyond = false;
	ivec2 here = ivec2(max(left, 0), min(right, across)), there = left < 0 ? ivec2(left + across, across) : ivec2(0, right - across);
	do {
		Row rows[] = Row[](rowOf(home, row), rowOf(home, row + 1), rowOf(home, row + 2));
		do {
			ivec2 part = beyond ? there : here;
			watchChain(self, chainOf(rows, part.x, part.y), sums);
			beyond = laps && !beyond;
		} while (beyond);
		row += 3;
	} while (row < ROWS);
}

#else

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
void watchAround(Watcher self, Boid b, ivec3 home, inout Sums sums) {
	if (WRAPS != 0 && isInland(home)) {
		self.lookout = Lookout(b.place >> SHIFT, ivec3(0), ivec3(0), SHIFT);
		for (int row = 0; row < ROWS; row++) {
			Run run = runOf(home, row);
			watchRun(self, Run(run.first, run.end, 0, 0), sums);
		}
	} else {
		for (int row = 0; row < ROWS; row++) watchRun(self, runOf(home, row), sums);
	}
}

#endif

Sums watch(Boid b, Flocker kind, ivec3 home) {
	// Mesa moves a plain uniform's load into the loop that uses it, but not a value made from one.
	kind.vision2 = abs(kind.vision2);
	kind.personal2 = abs(kind.personal2);
	Watcher self = Watcher(kind, lookoutAt(b.place, SHIFT), resized(b.velocity, UNIT));

	// The boid will meet itself among its neighbours, so the sums start with that taken out.
	ivec3 own = kind.vision2 > 0 && relationTo(kind, b) == FLOCKS ? b.velocity * b.weight : ivec3(0);
	Sums sums = Sums(ivec3(0), -own, ivec3(0), ivec3(0), ivec3(0), b.weight != 0 ? b.id + 1u : 0u);
	watchAround(self, b, home, sums);
	return sums;
}
