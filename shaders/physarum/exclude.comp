// Grants each free cell to its best claim. An agent may always move within its own cell.
#include "lib/compute.glsl"
#include "physarum/deposit.glsl"

layout(std430, binding = 0) buffer Wishes { uvec2 wishes[]; };
layout(binding = 2) uniform usamplerBuffer claims;
layout(binding = 3) uniform usamplerBuffer agents;
layout(binding = 4) uniform usamplerBuffer tags;

void run(int i) {
	Agent a = unpack(texelFetch(agents, i).xy), wish = unpack(wishes[i]);
	uint tag = word(tags, i), id = idOf(tag);
	uint winning = cellOf(wish) == cellOf(a) ? 0xfffffffeu : priority(id);
	if (word(claims, cellOf(wish)) == winning) {
		deposit(wish, tag);
	} else {
		wishes[i] = pack(blocked(a, id));
	}
}
