// Agents are sorted by tile, so that neighbours in a buffer read neighbouring cells.
#include "volume/world.glsl"

READ(uvec4, agents)

int binOf(int i) {
	const ivec3 TILES = ((SIZE - 1) >> TILE_SHIFT) + 1;
	ivec3 tile = unpack(load(agents, i), 0u).place >> (FRACTION + TILE_SHIFT);
	return (tile.z * TILES.y + tile.y) * TILES.x + tile.x;
}
