// Grants each free cell to its best claim. An agent may always move within its own cell.
#include "lib/compute.glsl"
#include "physarum/growth.glsl"

READ(uvec2, agents)
READ(uint, tags)
UPDATE(uvec2, wishes)
COUNT(uint, visits)

void run(int i) {
	uint tag = load(tags, i);
	Agent a = unpack(load(agents, i), tag), wish = unpack(load(wishes, i), tag);
	uint winning = cellOf(wish) == cellOf(a) ? OCCUPIED : priority(a.id);
	if (isDead(tag)) return;
	if (load(crowd, cellOf(wish)) == winning) {
		addTo(visits, a.species * PLANE + cellOf(wish), deposits(wish));
	} else {
		store(wishes, i, pack(blocked(a)));
	}
}
