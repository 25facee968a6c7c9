// Adds the deposits to the trail, blurs it by one cell, and lets it fade, all in one pass.
// An invocation walks down a strip of QUADS × 4 columns and ROWS rows, holding the last two rows.
#include "slime/planes.glsl"

const int COLUMNS = 4 * QUADS, ACROSS = BAND / COLUMNS, DOWN = (HEIGHT + ROWS - 1) / ROWS;

void run(int strip) {
	int band = strip / (ACROSS * DOWN), kind = SPECIES == 1 ? 0 : band / (PITCH / BAND);
	int x = band % (PITCH / BAND) * BAND + strip % ACROSS * COLUMNS;
	int top = strip / ACROSS % DOWN * ROWS, bottom = min(top + ROWS, HEIGHT);
	int column = indexOf(ivec2(x, 0)), leftX = indexOf(ivec2(inside(x - 1, WIDTH), 0));
	int rightX = indexOf(ivec2(inside(min(x + COLUMNS, WIDTH), WIDTH), 0));

	uvec4 above[QUADS], middle[QUADS], beside[QUADS];
	for (int q = 0; q < QUADS; q++) above[q] = middle[q] = beside[q] = uvec4(0);

	for (int y = top - 1; y <= bottom; y++) {
		int row = kind * PLANE + inside(y, HEIGHT) * BAND;
		uvec4 rim = deposited(
			uvec4(load(trail, row + leftX), load(trail, row + rightX), 0, 0),
			uvec4(load(visits, row + leftX), load(visits, row + rightX), 0, 0), kind);

		uvec4 cells[QUADS];
		for (int q = 0; q < QUADS; q++) {
			int quad = ((row + column) >> 2) + q;
			cells[q] = padded(deposited(load(trailQuads, quad), load(visitQuads, quad), kind), x + 4 * q, rim.y);
		}
		for (int q = 0; q < QUADS; q++) {
			uvec4 left = uvec4(q == 0 ? rim.x : cells[max(q - 1, 0)].w, cells[q].xyz);
			uvec4 right = uvec4(cells[q].yzw, q == QUADS - 1 ? rim.y : cells[min(q + 1, QUADS - 1)].x);
			uvec4 below = BLUR <= GAUSSIAN ? narrowly(left, cells[q], right) : cells[q];
			uvec4 blurred = BLUR == NO_BLUR ? middle[q]
				: BLUR == CROSS ? mean(above[q] + middle[q] + beside[q] + below, 5u, reciprocalOf(5u))
				: narrowly(above[q], middle[q], below);
			if (y > top) store(next, ((kind * PLANE + (y - 1) * BAND + column) >> 2) + q, decayed(blurred, keep));
			above[q] = middle[q];
			middle[q] = below;
			beside[q] = left + right;
		}
	}
}
