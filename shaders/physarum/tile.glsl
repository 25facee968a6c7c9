// Agents are sorted by tile, so that neighbours in a buffer read neighbouring cells.
#include "physarum/world.glsl"

READ(uvec2, agents)

int binOf(int i) {
	ivec2 cell = unpack(load(agents, i), 0u).place >> FRACTION;
	int down = ((HEIGHT - 1) >> TILE_SHIFT) + 1, across = BAND >> TILE_SHIFT;
	return ((cell.x >> BAND_SHIFT) * down + (cell.y >> TILE_SHIFT)) * across + ((cell.x >> TILE_SHIFT) & (across - 1));
}
