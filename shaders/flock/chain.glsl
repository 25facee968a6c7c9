// Three rows of neighbours, end to end. A software renderer's lanes wait for one another at the end of
// every loop, so one long loop wastes less than three short ones.
#include "flock/near.glsl"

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

Boid link(Chain chain, int n) {
	return fetchBoid(boids, n + (n < chain.ends.x ? chain.shifts.x : n < chain.ends.y ? chain.shifts.y : chain.shifts.z));
}
