// What the rule in 3D needs beyond slime/scents.glsl, which has the switches.
#ifndef HOLDS
#define HOLDS true
#endif

// Where species have grounds of their own, those follow the common one.
int groundStart;
#define GROUND_START groundStart

#include "slime/scents.glsl"
#include "volume/world.glsl"

READ(uvec4, births)

UNIFORMS(Characters) {
	Character characters[8];
	int ownGrounds;
};

Character characterOf(Agent a, Slime kind) {
	Character c = characters[a.species];
	c.rule = kind.rule;
	return c;
}

ivec3 intoWorld(ivec3 at, ivec3 size) { return ivec3(intoWorld(at.x, size.x), intoWorld(at.y, size.y), intoWorld(at.z, size.z)); }

bool isWall(ivec3 cell) { return isWall(groundAt(stacked(intoWorld(cell, SIZE)))); }

uint nestUnder(Agent a) { return nestAt(stacked(a.place >> FRACTION)); }

// halvingsOf is how often a move must be halved to be under a cell on each axis.
int halvingsOf(ivec3 move) { return findMSB(peak(move) >> FRACTION) + 1; }

// atBirthplace is an agent there. A software renderer fetches even for
// the lanes that skip a branch, so those are sent to one place, which stays in the cache.
Agent atBirthplace(Agent a, Slime kind, bool reborn) {
	Agent birth = unpack(load(births, reborn ? int(birthplace(a.id, kind)) : 0), 0u);
	return Agent(birth.place, birth.heading, a.id, a.species, false);
}
