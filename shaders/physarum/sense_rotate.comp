// Turns and moves every agent, and counts its visit to the cell where it arrives. Counts add up the same in any order.
UPDATE(uvec4, agents)
COUNT(uint, visits)

#include "physarum/move.glsl"

void put(int pair, uvec4 words) { store(agents, pair, words); }

void announce(Agent before, Agent after) {
	if (!after.stopped) addTo(visits, after.species * PLANE + cellOf(after), 1u);
}
