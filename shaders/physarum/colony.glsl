// How growth.glsl reads the world. A pass may leave some of these buffers unread.
#include "lib/terrain.glsl"
#include "physarum/exclusion.glsl"

READ(uint, crowd) // the claims of agents on their own cells
READ(uint, levels)
READ(uint, trail)

// The twins are in package tubes.
const int RIGHT = 0, DOWN = 8, HERE = 16, FOOD = 24, BOOST = 16;
const int NODES_ACROSS = (WIDTH - 1) / max(GRAIN, 1) + 1;

// tubeUnder is the level of an agent's node. With no tubes, it has full vigour and no boost.
uint tubeUnder(Agent a) {
	ivec2 node = (a.place >> FRACTION) / max(GRAIN, 1);
	return GRAIN == 0 ? 256u : load(levels, node.y * NODES_ACROSS + node.x);
}

// agentsAlong counts those in so many cells of a row. There are none past the edge of a world that does not wrap.
int agentsAlong(ivec2 first, int cells) {
	int count = 0;
	for (int i = 0; i < cells; i++) {
		ivec2 cell = first + ivec2(i, 0), within = ivec2(inside(cell.x, WIDTH), inside(cell.y, HEIGHT));
		count += int(load(crowd, indexOf(within)) >= OCCUPIED && (!BOUNCE || within == cell));
	}
	return count;
}

bool isLit(Agent a) { return species[a.species].light > 0 && lightOf(groundAt(a.place >> FRACTION)) >= 128; }

uint trailsIn(ivec2 cell) {
	uint sum = 0u;
	for (int kind = 0; kind < SPECIES; kind++) sum += load(trail, kind * PLANE + indexOf(cell));
	return sum;
}

// middleOf is the column or the row that a node lies on. Past the last node is the first, once round the torus.
int middleOf(int node, int side) { return node * GRAIN >= side ? side + min(GRAIN / 2, side - 1) : min(node * GRAIN + GRAIN / 2, side - 1); }
