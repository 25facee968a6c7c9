// Fades the histogram before a survey adds to it.
#include "lib/compute.glsl"
#include "lib/turn.glsl"

layout(std430, binding = 0) buffer Histogram { uint histogram[]; };

void run(int bin) {
	uint fade = turn.tick < 32u ? 1u : 3u;
	histogram[bin] -= histogram[bin] + (1u << fade) - 1u >> fade;
}
