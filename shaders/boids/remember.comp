// Adds each boid's place to its motion trail.
#include "lib/compute.glsl"
#include "flock/world.glsl"

layout(std430, binding = 0) writeonly buffer Trails { ivec4 trails[]; };
layout(binding = 3) uniform usamplerBuffer boids;

void run(int i) {
	Boid b = fetchBoid(boids, i);
	uint slot = (turn.tick + 1u) / uint(TRAIL_STRIDE) % uint(REMEMBERED);
	trails[slot * uint(AGENTS) + b.id] = ivec4(b.place, 0);
}
