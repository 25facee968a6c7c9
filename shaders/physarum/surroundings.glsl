// How the rule reads the world. This is where its tuning is: a lean shader sets these switches for
// what its scene uses, and the compiler drops the rest of the rule. A general shader has them all on.
#ifndef RULE
#define RULE -1       // the rule that all species have, or −1
#define JITTERS true
#define RESPAWNS true
#define RESPONDS true // to the trail under an agent
#define WEIGHS true   // some attraction is not 1
#define FAR true      // an agent senses or moves as far as the world is wide
#endif
#ifndef LEAPS
#define LEAPS false   // no table holds so high a speed
#endif

#include "lib/terrain.glsl"
#include "physarum/exclusion.glsl"

READ_SCATTERED(uint, trail)
READ(uvec2, births)

// kindOf is an agent's species, with constants in place of what the scene does not use.
Slime kindOf(Agent a) {
	Slime kind = species[a.species];
	if (RULE >= 0) kind.rule = RULE;
	if (!JITTERS) kind.jitter = 0;
	if (!RESPAWNS) kind.respawn = 0u;
	return kind;
}

uint trailAt(int plane, int cell) { return load(trail, plane * PLANE + cell); }

// weighedTrailsAt sums the trails in a cell, each times its attraction. An attraction has 28 fractional bits, and the product drops 32.
int weighedTrailsAt(Slime kind, int cell) {
	int sum = 0;
	for (int other = 0; other < SPECIES; other++) {
		uint amount = trailAt(other, cell);
		sum += WEIGHS ? mulHighSigned(int(amount << 4), kind.attraction[other / 4][other % 4]) : int(amount);
	}
	return sum;
}

// intoWorld is inside, for both axes. A place that is less than one world away needs no division.
ivec2 intoWorld(ivec2 at, ivec2 size) {
	if (FAR || BOUNCE) return ivec2(inside(at.x, size.x), inside(at.y, size.y));
	return ivec2(min(min(uvec2(at), uvec2(at + size)), uvec2(at - size)));
}

bool respawns(Agent a, Slime kind);

// reborn is an agent as it was born. A software renderer fetches even for
// the lanes that skip a branch, so those are sent to one place, which stays in the cache.
Agent reborn(Agent a) {
	Agent birth = unpack(load(births, respawns(a, kindOf(a)) ? int(a.id) : 0), 0u);
	return Agent(birth.place, birth.heading, a.id, a.species, false);
}
