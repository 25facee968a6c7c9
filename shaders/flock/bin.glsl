// Agents that are seen are sorted by slice, and after them, by cell, those that are not.
#include "lib/fetch.glsl"
#include "flock/world.glsl"

layout(binding = 3) uniform usamplerBuffer boids;
layout(binding = 4) uniform usamplerBuffer population;

const uint CROWDED = 128u, HEAVIEST_SAMPLE = 15u;

// sampled sees each agent of a cell with a chance of 1/w, and counts it w times.
Boid sampled(int i) {
	Boid b = fetchBoid(boids, i);
	uint weight = (word(population, indexOf(cellOf(b.place))) + CROWDED - 1u) / CROWDED;
	bool seen = b.kind < ABSENT && mulHigh(random(turn.key, b.id, FOR_SAMPLING), weight) == 0u;
	b.weight = seen ? int(min(weight, HEAVIEST_SAMPLE)) : 0;
	return b;
}

int binOf(int i) {
	Boid b = sampled(i);
	return b.weight == 0 ? grid.count * slices + indexOf(cellOf(b.place)) : sliceIndexOf(sliceOf(b.place));
}
