// Agents are sorted by tile, so that neighbours in a buffer read neighbouring cells.
#include "physarum/world.glsl"

layout(binding = 3) uniform usamplerBuffer agents;

int binOf(int i) {
	ivec2 cell = unpack(texelFetch(agents, i).xy).place >> FRACTION;
	int down = (HEIGHT - 1 >> TILE_SHIFT) + 1, across = BAND >> TILE_SHIFT;
	return ((cell.x >> BAND_SHIFT) * down + (cell.y >> TILE_SHIFT)) * across + (cell.x >> TILE_SHIFT & across - 1);
}
