// How flock/watch.glsl walks the neighbours on a software renderer: three rows end to end, as one chain.
// Its lanes wait for one another at the end of every loop, so one long loop wastes less than three short ones.
// The loops test at the bottom, since Mesa runs one that tests at the top once more, with every lane idle.

// A chain's links count from 0. Those of each row end at its part of ends, and adding its part of shifts gives an agent's index.
struct Chain { ivec3 ends, shifts; };

// chainOf takes the slices of some rows that are within the grid, once they are moved along by a lap.
Chain chainOf(Row rows[3], int lap) {
	int across = grid.cells.x * slices;
	ivec3 first, count;
	for (int i = 0; i < 3; i++) {
		first[i] = startOf(rows[i].base + clamp(rows[i].left + lap, 0, across));
		count[i] = rows[i].exists ? startOf(rows[i].base + clamp(rows[i].right + lap, 0, across)) - first[i] : 0;
	}
	ivec3 ends = ivec3(count.x, count.x + count.y, count.x + count.y + count.z);
	return Chain(ends, first + count - ends);
}

Boid linked(Chain chain, int link) {
	int i = link + (link < chain.ends.x ? chain.shifts.x : link < chain.ends.y ? chain.shifts.y : chain.shifts.z);
	return loadBoid(sorted, i);
}

// watchChain does all the work on a link at once, since a second loop over the close ones would cost more.
void watchChain(Watcher self, Chain chain, inout Sums sums) {
	int link = 0;
	do {
		Boid other[4];
		Sighting seen[4];
		ALL_FOUR(other[i] = linked(chain, link + i))
		ALL_FOUR(seen[i] = sight(self, other[i], link + i < chain.ends.z))
		ALL_FOUR(follow(self.kind, seen[i], sums); heed(self.kind, seen[i], sums))
		link += 4;
	} while (link < chain.ends.z);
}

// watchAround takes a chain from each layer of the grid, and a second where the slices go on beyond a torus's edge.
void watchAround(Watcher self, inout Sums sums) {
	int across = grid.cells.x * slices, row = 0;
	int lap = !WRAPS || across == 1 ? 0 : self.home.x < slices ? across : self.home.x + slices >= across ? -across : 0, taken = 0;
	do {
		Row rows[] = Row[](rowFor(self, row), rowFor(self, row + 1), rowFor(self, row + 2));
		do {
			watchChain(self, chainOf(rows, taken), sums);
			taken = lap - taken;
		} while (taken != 0);
		row += 3;
	} while (row < ROWS);
}
