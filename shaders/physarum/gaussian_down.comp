// Walks down a column, and shares each cell out among the sums that are still open. One product serves both sides.
#include "physarum/wide.glsl"

void run(int item) {
	Column column = columnOf(item);
	// From the row that is read, above[i] is RADIUS − i rows up, and below[i] is i rows down.
	uvec4 above[RADIUS + 1], below[RADIUS + 1];
	for (int i = 0; i <= RADIUS; i++) above[i] = below[i] = uvec4(0);
	for (int y = column.top - 2 * RADIUS; y < column.bottom; y++) {
		uvec4 cells = inColumn(column, y + RADIUS);
		for (int i = 0; i < RADIUS; i++) above[i] = above[i + 1] + weigh(cells, RADIUS - i);
		for (int i = 0; i < RADIUS; i++) below[i] = below[i + 1] + weigh(cells, i);
		above[RADIUS] = below[0];
		below[RADIUS] = weigh(cells, RADIUS);
		if (y >= column.top) finish(column, y, weighedMean(above[0]));
	}
}
