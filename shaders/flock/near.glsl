// Walks the slices around a place. Those of a row, for a cell's width to either side, are one run of the sorted agents.
#include "lib/fetch.glsl"
#include "flock/world.glsl"

layout(binding = 3) uniform usamplerBuffer boids;
layout(binding = 9) uniform usamplerBuffer starts;

const int ROWS = DIMENSIONS == 3 ? 9 : 3;

// Row is the slices from base on. Beyond an edge there is none.
struct Row { int base; bool exists; };

// Run is the agents from first on. Across a torus's seam, it goes back by lap on reaching rowEnd.
struct Run { int first, end, rowEnd, lap; };

int startOf(int cell) { return int(word(starts, cell)); }

Row rowOf(ivec3 home, int row) {
	ivec3 way = ivec3(0, row % 3 - 1, row / 3 - 1) * FLAT, cell = ivec3(0, home.yz) + way, wrapped = cell;
	wrapped += grid.cells & cell >> 31;
	wrapped -= grid.cells & grid.cells - 1 - wrapped >> 31;
	// An axis of one cell has no neighbours along it.
	bool exists = (WRAPS != 0 || wrapped == cell) && way * ivec3(equal(grid.cells, ivec3(1))) == ivec3(0);
	return Row(sliceIndexOf(ivec3(0, wrapped.yz)), exists);
}

Run runOf(ivec3 home, int number) {
	Row row = rowOf(home, number);
	int base = row.base, across = grid.cells.x * slices, left = home.x - slices, right = home.x + slices + 1;
	if (WRAPS == 0) {
		int first = startOf(base + max(left, 0));
		return Run(first, row.exists ? startOf(base + min(right, across)) : first, 0, 0);
	}
	bool laps = across > 1 && (left < 0 || right > across);
	int rowEnd = startOf(base + across), lap = laps ? rowEnd - startOf(base) : 0;
	int first = startOf(base + (left < 0 ? left + across : left)), end = startOf(base + (right > across ? right - across : right)) + lap;
	return Run(first, row.exists ? end : first, rowEnd, lap);
}

Boid neighbour(Run run, int i) { return fetchBoid(boids, i >= run.rowEnd ? i - run.lap : i); }
