// Under exclusion, turns every agent and has it claim the cell that it wants to move to.
#include "physarum/move.glsl"

COUNT(uint, claims)

void announce(Agent before, Agent after) {
	raiseTo(claims, cellOf(before), after.stopped ? OCCUPIED_AND_STOPPED : OCCUPIED);
	raiseTo(claims, cellOf(after), priority(after.id));
}
