// What the passes of a wide blur with no walls share. They give what blur.comp does, and read each cell about once.
// A pass across adds the deposits, and does QUADS × 4 cells of a row. A pass down does ROWS rows of four cells, and decays.
#include "slime/planes.glsl"

const int HALO = (RADIUS + 3) / 4, ACROSS = BAND / 4, DOWN = (HEIGHT + ROWS - 1) / ROWS;

const uint SPAN = uint(2 * RADIUS + 1);
const uint WEIGHTS[] = uint[](WEIGHT_LIST, 0u, 0u, 0u);

uvec4 weigh(uvec4 cells, int distance) { return weighed(cells, FACTOR(WEIGHTS[distance])); }
uint weigh(uint cell, int distance) { return weigh(uvec4(cell), distance).x; }

// rowOf is the first cell of a pass across, and its species.
ivec3 rowOf(int item) {
	int first = item * 4 * QUADS;
	return ivec3(first / (BAND * HEIGHT) % (PITCH / BAND) * BAND + first % BAND, first / BAND % HEIGHT, SPECIES == 1 ? 0 : first / PLANE);
}

// inRow reads a quad, counted from the start of a row. The width is a multiple of four, so none straddles an edge.
uvec4 inRow(ivec3 row, int q) {
	int x = row.x + 4 * q, quad = (row.z * PLANE + indexOf(ivec2(inside(x, WIDTH) & -4, row.y))) >> 2;
	uvec4 cells = deposited(load(trailQuads, quad), load(visitQuads, quad), row.z);
	return !BOUNCE ? cells : x < 0 ? cells.xxxx : x >= WIDTH ? cells.wwww : cells;
}

// Column is the work of a pass down. Its quad is that of the world's first row.
struct Column { int quad, top, bottom; };

Column columnOf(int item) {
	int top = item / ACROSS % DOWN * ROWS;
	return Column(item / (ACROSS * DOWN) * ACROSS * HEIGHT + item % ACROSS, top, min(top + ROWS, HEIGHT));
}

uvec4 inColumn(Column column, int y) { return load(trailQuads, column.quad + inside(y, HEIGHT) * ACROSS); }

void finish(Column column, int y, uvec4 cells) { store(next, column.quad + y * ACROSS, decayed(cells, keep)); }
