// Turns and moves every agent, and counts its visit to the cell where it arrives. Counts add up the same in any order.
#include "physarum/move.glsl"

COUNT(uint, visits)

void announce(Agent before, Agent after) {
	if (!after.stopped) addTo(visits, after.species * PLANE + cellOf(after), 1u);
}
