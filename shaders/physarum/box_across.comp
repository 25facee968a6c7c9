// Slides a sum along a row, at a cost that hardly grows with the radius.
#include "physarum/wide.glsl"

void run(int item) {
	ivec3 row = rowOf(item);
	// totals[i] is the sum of the first i cells of the window. A difference of two is right even if they wrap.
	uint totals[4 * (QUADS + 2 * HALO) + 1];
	totals[0] = 0u;
	for (int q = 0; q < QUADS + 2 * HALO; q++) {
		uvec4 cells = inRow(row, q - HALO);
		for (int i = 0; i < 4; i++) totals[4 * q + i + 1] = totals[4 * q + i] + cells[i];
	}
	for (int q = 0; q < QUADS; q++) {
		uvec4 sums;
		for (int i = 0; i < 4; i++) sums[i] = totals[4 * (q + HALO) + i + RADIUS + 1] - totals[4 * (q + HALO) + i - RADIUS];
		store(next, item * QUADS + q, mean(sums, SPAN, reciprocalOf(SPAN)));
	}
}
