// Steers and moves every boid.
#include "lib/compute.glsl"
#include "flock/store.glsl"
#include "flock/watch.glsl"
#include "boids/rule.glsl"

void run(int i) {
	Boid b = loadBoid(sorted, i);
	storeBoid(i, fly(b, watch(b, b.place)));
}
