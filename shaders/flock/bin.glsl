// The bins that a flock is sorted into. Agents that others can see come first, by slice. The rest follow, by cell.
#include "lib/inputs.glsl"
#include "flock/world.glsl"

READ(uvec4, boids)
READ(uint, population)

const uint CROWDED = 128u, HEAVIEST_SAMPLE = 15u;

// sampled sees each agent of a cell with a chance of 1/w, and counts it w times.
Boid sampled(int i) {
	Boid b = loadBoid(boids, i);
	uint weight = (load(population, indexOf(cellOf(b.place))) + CROWDED - 1u) / CROWDED;
	bool seen = b.kind < ABSENT && mulHigh(random(now.key, b.id, FOR_SAMPLING), weight) == 0u;
	b.weight = seen ? int(min(weight, HEAVIEST_SAMPLE)) : 0;
	return b;
}

int binOf(int i) {
	Boid b = sampled(i);
	return b.weight == 0 ? grid.count * slices + indexOf(cellOf(b.place)) : sliceIndexOf(sliceOf(b.place));
}
