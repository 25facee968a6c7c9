// The first half of a wide box blur with no walls: adds the deposits, and slides a sum along QUADS × 4 cells.
// With wide_down.comp, it gives what blur.comp does at a cost that hardly grows with the radius.
#include "lib/compute.glsl"
#include "physarum/trail.glsl"

layout(rgba32ui, binding = 0) writeonly uniform uimageBuffer next;
layout(binding = 3) uniform usamplerBuffer trailQuads;
layout(binding = 4) uniform usamplerBuffer visitQuads;

const int COLUMNS = 4 * QUADS, HALO = (RADIUS + 3) / 4;

// quadAt reads four cells from a multiple of four. The width is one too, so none straddles an edge.
uvec4 quadAt(int x, int y, int kind) {
	int quad = kind * PLANE + indexOf(ivec2(inside(x, WIDTH) & -4, y)) >> 2;
	uvec4 cells = deposited(texelFetch(trailQuads, quad), texelFetch(visitQuads, quad), kind);
	return BOUNCE == 0 ? cells : x < 0 ? cells.xxxx : x >= WIDTH ? cells.wwww : cells;
}

void run(int item) {
	int first = item * COLUMNS, kind = SPECIES == 1 ? 0 : first / PLANE;
	int x = first / (BAND * HEIGHT) % (PITCH / BAND) * BAND + first % BAND, y = first / BAND % HEIGHT;

	// totals[i] is the sum of the first i cells of the window. A difference of two is right even if they wrap.
	uint totals[4 * (QUADS + 2 * HALO) + 1];
	totals[0] = 0u;
	for (int q = 0; q < QUADS + 2 * HALO; q++) {
		uvec4 cells = quadAt(x + 4 * (q - HALO), y, kind);
		for (int i = 0; i < 4; i++) totals[4 * q + i + 1] = totals[4 * q + i] + cells[i];
	}
	for (int q = 0; q < QUADS; q++) {
		uvec4 sums;
		for (int i = 0; i < 4; i++) sums[i] = totals[4 * (q + HALO) + i + RADIUS + 1] - totals[4 * (q + HALO) + i - RADIUS];
		imageStore(next, item * QUADS + q, divide(sums, uint(2 * RADIUS + 1)));
	}
}
