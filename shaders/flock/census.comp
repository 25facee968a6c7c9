// Counts the agents in each cell, to find the crowded ones.
#include "lib/compute.glsl"
#include "flock/world.glsl"

layout(std430, binding = 0) buffer Population { uint population[]; };
layout(binding = 3) uniform usamplerBuffer boids;

void run(int i) {
	Boid b = fetchBoid(boids, i);
	if (b.kind < ABSENT) atomicAdd(population[indexOf(cellOf(b.place))], 1u);
}
