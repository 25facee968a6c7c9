// Has the first agent on each cell add deposits that saturate to the trail, and clear the visits.
#include "lib/compute.glsl"
#include "slime/trail.glsl"
#include "volume/world.glsl"

READ(uvec4, agents)
READ(uint, tags)
READ(uint, ranks)
UPDATE(uint, visits)
UPDATE(uint, trail)

void run(int i) {
	Agent a = unpack(load(agents, i), load(tags, i));
	int cell = cellOf(a);
	if (load(ranks, i) != 0u) return;
	store(trail, cell, saturated(load(trail, cell), load(visits, cell), a.species));
	store(visits, cell, 0u);
}
