// Each id that was free takes the child of the parent that has its rank, while any are left.
#include "lib/compute.glsl"
#include "physarum/world.glsl"

READ(uint, starts)
READ(uint, parents)
READ(uvec2, children)
WRITE(uvec2, agents)
WRITE(uint, tags)

void run(int id) {
	uint rank = load(starts, id), parent = load(parents, int(rank));
	if (load(starts, id + 1) > rank && rank < load(starts, 2 * AGENTS) - load(starts, AGENTS)) {
		store(agents, id, load(children, int(parent & ID)));
		store(tags, id, (parent & ~ID) | uint(id));
	}
}
