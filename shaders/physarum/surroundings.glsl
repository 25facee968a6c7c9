// What the flat rule needs beyond slime/scents.glsl, which has the switches.
#ifndef LEAPS
#define LEAPS false // no table holds so high a speed
#endif

#include "slime/scents.glsl"
#include "physarum/exclusion.glsl"

READ(uvec2, births)

ivec2 intoWorld(ivec2 at, ivec2 size) { return ivec2(intoWorld(at.x, size.x), intoWorld(at.y, size.y)); }

// reborn is an agent at its birthplace, if it respawns in this step. The others all fetch one place, which stays in the cache.
Agent reborn(Agent a, Slime kind) {
	Agent birth = unpack(RESPAWNS || STARVES ? load(births, respawns(a.id, kind) ? int(birthplace(a.id, kind)) : 0) : uvec2(0), 0u);
	return Agent(birth.place, birth.heading, a.id, a.species, false);
}
