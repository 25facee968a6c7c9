// Turns and moves an agent.
#include "lib/compute.glsl"
#include "volume/rule.glsl"

READ(uvec4, agents)
READ(uint, tags)
WRITE(uvec4, moved)

void run(int i) {
	Agent a = unpack(load(agents, i), load(tags, i));
	groundStart = ownGrounds * (1 + a.species) * WIDTH * STACK;
	store(moved, i, pack(stepped(a)));
}
