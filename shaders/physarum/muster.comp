// The first pass of growth. Each living agent marks its cell, and each dead one offers its id.
// Slime that grows is never sorted, so an agent's place in a buffer is its id.
#include "lib/compute.glsl"
#include "physarum/exclusion.glsl"

READ(uvec2, agents)
READ(uint, tags)
READ(uint, visits)
COUNT(uint, crowd)
WRITE(uint, counts)

void run(int id) {
	uint tag = load(tags, id);
	Agent a = unpack(load(agents, id), tag);
	store(counts, id, uint(isDead(tag)));
	if (!isDead(tag)) raiseTo(crowd, cellOf(a), load(visits, a.species * PLANE + cellOf(a)) > 0u ? OCCUPIED : OCCUPIED_AND_STOPPED);
}
