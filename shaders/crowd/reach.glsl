// Walks only the neighbours who may be in a person's reach. Half of those in the grid's rows are not, and finding that out once costs little.
// The includer defines inReach.
#include "flock/near.glsl"

bool inReach(ivec3 offset);

// Nearby is a run, with a bit set for each of its next 31 agents who is out of reach.
struct Nearby {
	Run run;
	uint strangers;
};

uint strangersIn(Run run, ivec3 place) {
	uint strangers = 0u;
	for (int i = 0; i < min(run.end - run.first, 31); i++) strangers |= uint(!inReach(neighbour(run, run.first + i).place - place)) << i;
	return strangers;
}

uvec3 strangersAround(ivec3 place) {
	ivec3 home = sliceOf(place);
	return uvec3(strangersIn(runOf(rowOf(home, 0)), place), strangersIn(runOf(rowOf(home, 1)), place), strangersIn(runOf(rowOf(home, 2)), place));
}

// skipped goes on by some agents, and then past any strangers.
Nearby skipped(Nearby near, int agents) {
	agents += findLSB(~(near.strangers >> agents));
	near.run.first += agents;
	near.strangers >>= agents;
	return near;
}

// FOR_EACH_IN_REACH is FOR_EACH_NEAR, less the strangers. The statement gets each agent from nextNear(near.run).
#define FOR_EACH_IN_REACH(near, place, strangers) for (ivec4 row = ivec4(sliceOf(place), 0); row.w < ROWS; row.w++) \
	for (Nearby near = skipped(Nearby(runOf(rowOf(row.xyz, row.w)), strangers[row.w]), 0); near.run.first < near.run.end; near = skipped(near, 1))
