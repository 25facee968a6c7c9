// Reads the levels of the cells, for an atlas.
#include "volume/stage.glsl"

READ(uint, trail)

layout(location = 0) out vec4 colour;

ivec2 placeOfCell(ivec3 cell) { return stacked(min(cell, SIZE - 1)); }

// levelAt is 0 at black and 1 at white.
float levelAt(ivec3 cell, int kind) {
	float level = float(int(load(trail, kind * PLANE + indexOf(placeOfCell(cell))))) * levels[2 * kind].x + levels[2 * kind].z;
	return level < levels[2 * kind].w ? 0.0 : level;
}

ivec3 inCube(int i, int side) { return ivec3(i % side, i / side % side, i / (side * side)); }
