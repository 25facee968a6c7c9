// Adds each boid's place to its motion trail.
#include "lib/compute.glsl"
#include "lib/inputs.glsl"
#include "flock/world.glsl"

WRITE(uvec4, trails)
READ(uvec4, boids)

void run(int i) {
	Boid b = loadBoid(boids, i);
	uint slot = (now.tick + 1u) / uint(TRAIL_STRIDE) % uint(REMEMBERED);
	store(trails, int(slot * uint(AGENTS) + b.id), uvec4(b.place, 0));
}
