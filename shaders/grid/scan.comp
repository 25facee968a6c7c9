// The way down a parallel scan: each item starts where its block does, after the items before it.
#include "lib/compute.glsl"

layout(std430, binding = 0) writeonly buffer Starts { Quad starts[]; };
layout(binding = 1) uniform usamplerBuffer counts; // four to a texel
layout(binding = 2) uniform usamplerBuffer blockStarts;

void run(int block) {
	uint start = word(blockStarts, block);
	for (int i = 0; i < FAN / 4; i++) {
		uvec4 count = texelFetch(counts, block * (FAN / 4) + i);
		uvec4 ends = start + uvec4(count.x, count.x + count.y, count.x + count.y + count.z, count.x + count.y + count.z + count.w);
		starts[block * (FAN / 4) + i] = quadOf(ends - count);
		start = ends.w;
	}
}
