// Rolls a sum down a column.
#include "physarum/wide.glsl"

void run(int item) {
	Column column = columnOf(item);
	uvec4 sums = uvec4(0);
	for (int y = column.top - RADIUS; y < column.top + RADIUS; y++) sums += inColumn(column, y);
	for (int y = column.top; y < column.bottom; y++) {
		sums += inColumn(column, y + RADIUS);
		finish(column, y, mean(sums, SPAN, reciprocalOf(SPAN)));
		sums -= inColumn(column, y - RADIUS);
	}
}
