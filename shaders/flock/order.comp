// Puts the agents in the order of their ids. Where shapes overlap, a picture depends on the order in which they are drawn,
// and the simulation's order is no part of its state.
#include "lib/compute.glsl"
#include "flock/store.glsl"

READ(uvec4, boids)

void run(int i) {
	Boid b = loadBoid(boids, i);
	storeBoid(int(b.id), b);
}
