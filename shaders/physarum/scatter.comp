// Moves each agent and its tag to their place in the order of tiles.
#include "grid/scatter.glsl"
#include "physarum/tile.glsl"

layout(std430, binding = 0) writeonly buffer SortedAgents { uvec2 sortedAgents[]; };
layout(std430, binding = 1) writeonly buffer SortedTags { uint sortedTags[]; };
layout(binding = 4) uniform usamplerBuffer tags;

void carry(int from, int to) {
	sortedAgents[to] = texelFetch(agents, from).xy;
	sortedTags[to] = word(tags, from);
}
