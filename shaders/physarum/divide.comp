// Each agent dies, or claims a cell for its child.
#include "lib/compute.glsl"
#include "physarum/growth.glsl"

READ(uvec2, agents)
UPDATE(uint, tags)
WRITE(uvec2, children)
COUNT(uint, cradles)

void run(int id) {
	uint tag = load(tags, id);
	Agent a = unpack(load(agents, id), tag), born = a;
	if (!isDead(tag)) {
		a.stopped = load(crowd, cellOf(a)) == OCCUPIED_AND_STOPPED;
		if (dies(a)) store(tags, id, tag | DEAD);
		else born = child(a);
	}
	store(children, id, pack(born));
	if (cellOf(born) != cellOf(a)) raiseTo(cradles, cellOf(born), priority(a.id));
}
