// The second half of a wide box blur: rolls a sum down ROWS rows of four cells, and lets the trail fade.
#include "lib/compute.glsl"
#include "physarum/trail.glsl"

layout(rgba32ui, binding = 0) writeonly uniform uimageBuffer next;
layout(binding = 3) uniform usamplerBuffer trailQuads;

const int ACROSS = BAND / 4, DOWN = (HEIGHT + ROWS - 1) / ROWS;

void run(int strip) {
	int column = strip / (ACROSS * DOWN) * ACROSS * HEIGHT + strip % ACROSS, top = strip / ACROSS % DOWN * ROWS;
	uvec4 sums = uvec4(0);
	for (int y = top - RADIUS; y < top + RADIUS; y++) sums += texelFetch(trailQuads, column + inside(y, HEIGHT) * ACROSS);
	for (int y = top; y < min(top + ROWS, HEIGHT); y++) {
		sums += texelFetch(trailQuads, column + inside(y + RADIUS, HEIGHT) * ACROSS);
		imageStore(next, column + y * ACROSS, decay(divide(sums, uint(2 * RADIUS + 1))));
		sums -= texelFetch(trailQuads, column + inside(y - RADIUS, HEIGHT) * ACROSS);
	}
}
