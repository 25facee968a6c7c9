// What happens when an agent cannot have the cell that it wants. Its twin is cpuref/internal/physarum/exclusion.go.
#include "lib/inputs.glsl"
#include "physarum/world.glsl"

// An agent's claim on the cell that it starts a step in beats any other. It also says whether a wall has stopped the agent.
const uint OCCUPIED = 0xfffffffeu, OCCUPIED_AND_STOPPED = 0xffffffffu;

// blocked leaves an agent where it is, with a random heading.
Agent blocked(Agent a) {
	a.heading = int(random(now.key, a.id, FOR_BLOCKED)) & (TURN - 1);
	a.stopped = true;
	return a;
}

// priority shuffles the ids anew at each step. It is a permutation of 28 bits, so no two agents tie.
uint priority(uint id) {
	uint x = ((id + now.key) * 0x7feb352du) & 0x0fffffffu;
	x = ((x ^ (x >> 14)) * 0x846ca68bu) & 0x0fffffffu;
	return (x ^ (x >> 14)) + 1u;
}
