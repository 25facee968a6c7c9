// Moves each agent and its tag to their place in the order of tiles.
#include "grid/scatter.glsl"
#include "volume/tile.glsl"

WRITE(uvec4, sortedAgents)
WRITE(uint, sortedTags)
READ(uint, tags)

void carry(int from, int to) {
	store(sortedAgents, to, load(agents, from));
	store(sortedTags, to, load(tags, from));
}
