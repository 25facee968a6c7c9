// The way up a parallel scan: each item of the next level is the sum of FAN items of this one.
#include "lib/compute.glsl"

WRITE(uint, sums)
READ(uvec4, counts)

void run(int block) {
	uvec4 sum = uvec4(0);
	for (int i = 0; i < FAN / 4; i++) sum += load(counts, block * (FAN / 4) + i);
	store(sums, block, sum.x + sum.y + sum.z + sum.w);
}
