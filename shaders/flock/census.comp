// Counts the agents in each cell, to find the crowded ones.
#include "lib/compute.glsl"
#include "flock/world.glsl"

COUNT(uint, population)
READ(uvec4, boids)

void run(int i) {
	Boid b = loadBoid(boids, i);
	if (b.kind < ABSENT) addTo(population, indexOf(cellOf(b.place)), 1u);
}
