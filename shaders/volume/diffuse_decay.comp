// Blurs the trail by one cell along all three axes, and lets it fade, in one pass.
// An invocation walks through SLICES slices with a tile of QUADS × 4 columns and ROWS rows, holding the last two.
#include "slime/planes.glsl"

const int COLUMNS = 4 * QUADS, ACROSS = BAND / COLUMNS, DOWN = (HEIGHT + ROWS - 1) / ROWS, THROUGH = (DEPTH + SLICES - 1) / SLICES;

void run(int tile) {
	int band = tile / (ACROSS * DOWN * THROUGH), plane = (SPECIES == 1 ? 0 : band / (PITCH / BAND)) * PLANE;
	int x = band % (PITCH / BAND) * BAND + tile % ACROSS * COLUMNS, top = tile / ACROSS % DOWN * ROWS, front = tile / (ACROSS * DOWN) % THROUGH * SLICES;
	int column = plane + indexOf(ivec2(x, 0)), leftX = plane + indexOf(ivec2(inside(x - 1, WIDTH), 0));
	int rightX = plane + indexOf(ivec2(inside(min(x + COLUMNS, WIDTH), WIDTH), 0));

	int rows[ROWS + 2];
	for (int y = 0; y < ROWS + 2; y++) rows[y] = inside(top + y - 1, HEIGHT) * BAND;
	uvec4 before[ROWS * QUADS], middle[ROWS * QUADS];
	for (int i = 0; i < ROWS * QUADS; i++) before[i] = middle[i] = uvec4(0);

	for (int z = front - 1; z <= min(front + SLICES, DEPTH); z++) {
		int slice = inside(z, DEPTH) * HEIGHT * BAND;
		uvec4 lines[(ROWS + 2) * QUADS];
		for (int y = 0; y < ROWS + 2; y++) {
			int row = slice + rows[y];
			uvec2 rim = min(uvec2(load(trail, row + leftX), load(trail, row + rightX)), cap);
			uvec4 cells[QUADS];
			for (int q = 0; q < QUADS; q++) cells[q] = padded(min(load(trailQuads, ((row + column) >> 2) + q), cap), x + 4 * q, rim.y);
			for (int q = 0; q < QUADS; q++) {
				uvec4 left = uvec4(q == 0 ? rim.x : cells[max(q - 1, 0)].w, cells[q].xyz);
				uvec4 right = uvec4(cells[q].yzw, q == QUADS - 1 ? rim.y : cells[min(q + 1, QUADS - 1)].x);
				lines[y * QUADS + q] = narrowly(left, cells[q], right);
			}
		}
		for (int i = 0; i < ROWS * QUADS; i++) {
			uvec4 after = narrowly(lines[i], lines[i + QUADS], lines[i + 2 * QUADS]);
			int y = top + i / QUADS, quad = ((((z - 1) * HEIGHT + y) * BAND + column) >> 2) + i % QUADS;
			if (z > front && (HEIGHT % ROWS == 0 || y < HEIGHT)) store(next, quad, decayed(narrowly(before[i], middle[i], after), keep));
			before[i] = middle[i];
			middle[i] = after;
		}
	}
}
