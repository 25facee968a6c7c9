// The first agent on each cell adds its visits to the trail and the trace, and clears them.
// A volume has many more cells than agents, so this spares every pass over all the cells from reading the visits.
#include "lib/compute.glsl"
#include "slime/trail.glsl"
#include "volume/world.glsl"

READ(uvec4, agents)
READ(uint, tags)
READ(uint, ranks)
UPDATE(uint, visits)
UPDATE(uint, trail)
UPDATE(uint, trace)

void run(int i) {
	Agent a = unpack(load(agents, i), load(tags, i));
	int cell = cellOf(a);
	if (load(ranks, i) != 0u) return;
	uint count = load(visits, cell), was = load(trail, cell);
	store(visits, cell, 0u);
	store(trail, cell, depositPower < 0x80000000u ? saturated(was, count, a.species) : deposited(uvec4(was), uvec4(count), a.species).x);
	if (TRACED) store(trace, cell, traced(uvec4(load(trace, cell)), uvec4(count)).x);
}
