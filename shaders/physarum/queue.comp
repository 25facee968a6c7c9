// Lists the tags of the parents, in the order of their ids.
#include "lib/compute.glsl"

READ(uint, tags)
READ(uint, starts)
WRITE(uint, parents)

void run(int id) {
	uint rank = load(starts, AGENTS + id);
	if (load(starts, AGENTS + id + 1) > rank) store(parents, int(rank - load(starts, AGENTS)), load(tags, id));
}
