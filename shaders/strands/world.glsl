// The twins of rules.Strands and rules.Strand.
#include "flock/solids.glsl"

struct Strand { int radius, spread, stiffness, drag, turbulence, waves, flutter; };

layout(std140, binding = 2) uniform Bundle {
	ivec3 wind;
	uint salt;
	Strand strands[8];
};

// massAt is where the place of a mass is in the buffer. Its velocity follows. Neighbouring strands are side by side.
int massAt(uint id, int mass) { return 2 * (mass * AGENTS + int(id)); }

// riderOf is the mass that carries a strand's body: any in the last three quarters.
int riderOf(uint id) { return MASSES - 1 - int(mulHigh(random(salt, id, FOR_TURNING), FACTOR(uint(3 * MASSES / 4)))); }

// confined keeps a ball inside the world.
ivec3 confined(ivec3 place, int radius) {
	ivec3 low = min(ivec3(radius), grid.size - 1 >> 1);
	return clamp(place, low, grid.size - 1 - low);
}

// moved is where a move ends, inside the world and outside the solids.
ivec3 moved(ivec3 from, ivec3 move, int radius) {
	ivec3 to = confined(from + slide(from, move, radius), radius);
	return touches(to, radius) && !touches(from, radius) ? from : to;
}
