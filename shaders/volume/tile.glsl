// Agents are sorted by tile, band after band, so that neighbours in a buffer read neighbouring cells.
#include "volume/world.glsl"

READ(uvec4, agents)

int binOf(int i) {
	const ivec3 TILES = ((SIZE - 1) >> TILE_SHIFT) + 1;
	const int ACROSS = BAND >> TILE_SHIFT;
	ivec3 tile = unpack(load(agents, i), 0u).place >> (FRACTION + TILE_SHIFT);
	return ((tile.x / ACROSS * TILES.z + tile.z) * TILES.y + tile.y) * ACROSS + tile.x % ACROSS;
}
