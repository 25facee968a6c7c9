// Walks along a row, and shares each cell out among the sums that are still open.
#include "physarum/wide.glsl"

// shares is what one cell gives to four in a row, of which the first is at an offset from it.
// The compiler sees that one product serves both sides.
uvec4 shares(uint cell, int offset) {
	ivec4 distance = abs(offset + ivec4(0, 1, 2, 3));
	return uvec4(weigh(cell, distance.x), weigh(cell, distance.y), weigh(cell, distance.z), weigh(cell, distance.w));
}

void run(int item) {
	ivec3 row = rowOf(item);
	uvec4 sums[2 * HALO + 1];
	for (int i = 0; i <= 2 * HALO; i++) sums[i] = uvec4(0);
	for (int q = -2 * HALO; q < QUADS; q++) {
		uvec4 cells = inRow(row, q + HALO);
		for (int i = 0; i < 2 * HALO; i++) sums[i] = sums[i + 1];
		sums[2 * HALO] = uvec4(0);
		for (int i = 0; i <= 2 * HALO; i++) sums[i] += shares(cells.x, 4 * (i - HALO));
		for (int i = 0; i <= 2 * HALO; i++) sums[i] += shares(cells.y, 4 * (i - HALO) - 1);
		for (int i = 0; i <= 2 * HALO; i++) sums[i] += shares(cells.z, 4 * (i - HALO) - 2);
		for (int i = 0; i <= 2 * HALO; i++) sums[i] += shares(cells.w, 4 * (i - HALO) - 3);
		if (q >= 0) store(next, item * QUADS + q, weighedMean(sums[0]));
	}
}
