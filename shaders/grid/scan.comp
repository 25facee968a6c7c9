// The way down a parallel scan: each item starts where its block does, after the items before it.
#include "lib/compute.glsl"

WRITE(uvec4, starts)
READ(uvec4, counts)
READ(uint, blockStarts)

void run(int block) {
	uint start = load(blockStarts, block);
	for (int i = 0; i < FAN / 4; i++) {
		uvec4 count = load(counts, block * (FAN / 4) + i);
		uvec4 ends = start + uvec4(count.x, count.x + count.y, count.x + count.y + count.z, count.x + count.y + count.z + count.w);
		store(starts, block * (FAN / 4) + i, ends - count);
		start = ends.w;
	}
}
