// Turns and moves an agent, and counts its visit. Whichever agent happens to come first to a cell will lay the trail for all.
#include "lib/compute.glsl"
#include "volume/rule.glsl"

READ(uvec4, agents)
READ(uint, tags)
WRITE(uvec4, moved)
COUNT(uint, visits)
WRITE(uint, ranks)

void run(int i) {
	Agent a = unpack(load(agents, i), load(tags, i));
	groundStart = ownGrounds * (1 + a.species) * WIDTH * STACK;
	a = stepped(a);
	store(moved, i, pack(a));
	store(ranks, i, addTo(visits, cellOf(a), uint(!a.stopped)) | uint(a.stopped));
}
