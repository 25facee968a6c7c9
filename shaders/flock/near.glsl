// Walks the slices around a place. Those of a row, for a cell's width to either side, are one run of the sorted agents.
#include "flock/world.glsl"

READ_IN_LOOP(uvec4, sorted)
READ(uint, starts)

const int ROWS = DIMENSIONS == 3 ? 9 : 3;

// Row is the slices from left up to right, counted from base. Those may go on past its ends. Beyond an edge there is no row.
struct Row {
	int base, left, right;
	bool exists;
};

// Run is the agents from first on. Across a torus's edge, it goes back by lap on reaching rowEnd.
struct Run { int first, end, rowEnd, lap; };

int startOf(int cell) { return int(load(starts, cell)); }

ivec3 wayTo(int row) { return ivec3(0, row % 3 - 1, row / 3 - 1) * FLAT; }

Row rowOf(ivec3 home, int row) {
	ivec3 way = wayTo(row), cell = ivec3(0, home.yz) + way, wrapped = cell;
	wrapped += grid.cells * ivec3(lessThan(cell, ivec3(0)));
	wrapped -= grid.cells * ivec3(greaterThanEqual(cell, grid.cells));
	// An axis of one cell has no neighbours along it.
	bool exists = (WRAPS || wrapped == cell) && way * ivec3(equal(grid.cells, ivec3(1))) == ivec3(0);
	return Row(sliceIndexOf(ivec3(0, wrapped.yz)), home.x - slices, home.x + slices + 1, exists);
}

// chordOf is the part of a row that is within a cell's width of a place. A cell is 1% wider than anyone sees, which leaves room for the floats.
Row chordOf(ivec3 place, int number) {
	ivec3 home = sliceOf(place), way = wayTo(number);
	vec3 within = vec3(ivec3((uvec3(place * ivec3(slices, 1, 1)) * grid.scale) >> 8)) / float(1 << 24);
	vec3 gap = vec3(way) * (vec3(max(way, 0)) - within);
	float square = 1.0 - dot(gap, gap), reach = sqrt(max(square, 0.0)) * float(slices);
	Row row = rowOf(home, number);
	return Row(row.base, home.x + int(floor(within.x - reach)), home.x + min(int(within.x + reach), slices) + 1, row.exists && square > 0.0);
}

Run runOf(Row row) {
	int base = row.base, across = grid.cells.x * slices, left = row.left, right = row.right;
	if (!WRAPS) {
		int first = startOf(base + max(left, 0));
		return Run(first, row.exists ? startOf(base + min(right, across)) : first, 0, 0);
	}
	bool laps = across > 1 && (left < 0 || right > across);
	int rowEnd = startOf(base + across), lap = laps ? rowEnd - startOf(base) : 0;
	int first = startOf(base + (left < 0 ? left + across : left)), end = startOf(base + (right > across ? right - across : right)) + lap;
	return Run(first, row.exists ? end : first, rowEnd, lap);
}

Boid neighbour(Run run, int i) {
	int index = i >= run.rowEnd ? i - run.lap : i;
	return loadBoid(sorted, index);
}

// FOR_EACH_NEAR(near, place) runs a statement for each agent around a place, which it gets from nextNear(near).
// The slice is found before the loop, since Mesa's software Vulkan can crash on a uniform block that is first read inside one.
#define FOR_EACH_NEAR(near, place) for (ivec4 row = ivec4(sliceOf(place), 0); row.w < ROWS; row.w++) \
	for (Run near = runOf(rowOf(row.xyz, row.w)); near.first < near.end; near.first++)

Boid nextNear(Run near) { return neighbour(near, near.first); }
