// Sums, in each square of cells, the agents and the cosines of twice their headings. Traffic in a vein runs both ways.
#include "lib/compute.glsl"
#include "physarum/world.glsl"

READ(uvec2, agents)
READ(uint, tags)
COUNT(uint, headings)

void run(int i) {
	if (isDead(load(tags, i))) return;
	Agent a = unpack(load(agents, i), 0u);
	ivec2 square = (a.place >> FRACTION) / HEADING_SQUARE;
	int at = 2 * (square.y * HEADING_SQUARES + square.x);
	addTo(headings, at, 1u);
	addTo(headings, at + 1, uint(shortPolar(2 * a.heading, 256).x));
}
