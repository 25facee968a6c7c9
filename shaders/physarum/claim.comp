// Under exclusion, turns every agent and has it claim the cell that it wants to move to.
READ(uvec4, agents)
WRITE(uvec4, wishes)
COUNT(uint, claims)

#include "physarum/move.glsl"

void put(int pair, uvec4 words) { store(wishes, pair, words); }

void announce(Agent before, Agent after) {
	raiseTo(claims, cellOf(before), after.stopped ? OCCUPIED_AND_STOPPED : OCCUPIED);
	raiseTo(claims, cellOf(after), priority(after.id));
}
