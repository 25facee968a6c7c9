// Agents are sorted by tile, so that neighbours in a buffer read neighbouring cells.
// An agent is placed by the middle of what it will soon read, which is some way ahead of it.
#include "physarum/world.glsl"

READ(uvec2, agents)

int binOf(int i) {
	Agent a = unpack(load(agents, i), 0u);
	int lead = min((species[0].motion.front >> (SENSOR_FRACTION + 1)) + ((3 * species[0].motion.speed) >> FRACTION), 64);
	ivec2 cell = clamp((a.place >> FRACTION) + shortPolar(a.heading, lead), ivec2(0), SIZE - 1);
	int down = ((HEIGHT - 1) >> TILE_SHIFT) + 1, across = BAND >> TILE_SHIFT;
	return ((cell.x >> BAND_SHIFT) * down + (cell.y >> TILE_SHIFT)) * across + ((cell.x >> TILE_SHIFT) & (across - 1));
}
