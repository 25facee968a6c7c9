// The twins of rules.Strands and rules.Strand.
#include "flock/solids.glsl"

struct Strand { int radius, spread, stiffness, drag, turbulence, waves, flutter; };

struct Mass { ivec3 place, velocity; };

UNIFORMS(Bundle) {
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
	ivec3 low = min(ivec3(radius), (grid.size - 1) >> 1);
	return clamp(place, low, grid.size - 1 - low);
}

// anchorOf is a strand's own offset from the target, spread evenly through a ball.
ivec3 anchorOf(uint id, int radius) {
	uint dice = random(salt, id, FOR_PLACE);
	ivec3 way = resized(noiseOf(dice, UNIT, 3) + noiseOf(random(salt, id, FOR_SPREAD), UNIT, 3), UNIT);
	uint reach = max(hash(dice + 1u), max(hash(dice + 2u), hash(dice + 3u)));
	return rounded(way * (int(mulHigh(reach, uint(radius))) >> 8), UNIT_FRACTION - 8);
}
