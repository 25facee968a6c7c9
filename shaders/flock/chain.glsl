// Three rows of neighbours, end to end. A software renderer's lanes wait for one another at the end of
// every loop, so one long loop wastes less than three short ones.
#include "flock/near.glsl"

// The same agents as boids. Mesa inlines a load from an image, where a fetch from a texture is a call that spills every register.
layout(rgba32ui, binding = 3) readonly uniform uimageBuffer linked;

// The links of a row end at its part of ends, and its part of shifts turns their numbers into indices of agents.
struct Chain { ivec3 ends, shifts; };

// chainOf takes the slices from left up to right.
Chain chainOf(Row rows[3], int left, int right) {
	ivec3 first, count;
	for (int i = 0; i < 3; i++) {
		first[i] = startOf(rows[i].base + left);
		count[i] = rows[i].exists ? startOf(rows[i].base + right) - first[i] : 0;
	}
	ivec3 ends = ivec3(count.x, count.x + count.y, count.x + count.y + count.z);
	return Chain(ends, first + count - ends);
}

// link is an agent of the chain. Those beyond its end have no weight.
Boid link(Chain chain, int n) {
	int i = n + (n < chain.ends.x ? chain.shifts.x : n < chain.ends.y ? chain.shifts.y : chain.shifts.z);
	Boid b = boidOf(imageLoad(linked, TEXELS * i), DIMENSIONS == 3 ? imageLoad(linked, 2 * i + 1) : uvec4(0));
	b.weight = n < chain.ends.z ? b.weight : 0;
	return b;
}
