// The way up a parallel scan: each item of the next level is the sum of FAN items of this one.
#include "lib/compute.glsl"

layout(std430, binding = 0) writeonly buffer Sums { uint sums[]; };
layout(binding = 1) uniform usamplerBuffer counts; // four to a texel

void run(int block) {
	uvec4 sum = uvec4(0);
	for (int i = 0; i < FAN / 4; i++) sum += texelFetch(counts, block * (FAN / 4) + i);
	sums[block] = sum.x + sum.y + sum.z + sum.w;
}
