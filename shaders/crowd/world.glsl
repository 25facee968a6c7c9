// The twins of rules.Crowd, rules.Trait, rules.Walker and rules.Inlet.
#include "crowd/person.glsl"
#include "flock/world.glsl"

const int METRE = 10 << 10, FASTEST = 5 * METRE / 100, FOLLOWED = 3 * METRE, FOLLOWED_STEPS = 1000;

struct Trait {
	uint shape; // with four ints, Tint would take it for a Run
	int middle, spread, least;
};

struct Walker {
	Trait speed, delay;
	ivec4 fits, routes;
	int radius, radiusSpread, timeGap;
	uint fidget;
	int strength, falloff, wallStrength, wallFalloff;
	int meanSpeed, ground;
	uint end;
	int goal;
};

struct Inlet {
	int species;
	uint rate;
	int first, count;
};

UNIFORMS(Crowd) {
	Walker walkers[8];
	Inlet inlets[32];
	uint salt;
	int reach2;
	uint inletCount;
};

// valueOf is the twin of Trait.Of.
int valueOf(Trait t, uint dice) {
	const uint EVEN = 0u, LOG_NORMAL = 2u;
	const int WIDEST_BELL = 896;
	int evenly = t.middle + spread(dice, t.spread), bell = -12 * 255 / 2;
	for (int i = 0; i < 3; i++) {
		uint pairs = (dice & 0xff00ffu) + ((dice >> 8) & 0xff00ffu);
		bell += int((pairs & 0xffffu) + (pairs >> 16));
		dice = hash(dice + 1u);
	}
	int value = t.middle + rounded(clamp(bell, -WIDEST_BELL, WIDEST_BELL) * t.spread, 8), log = clamp(value, -(2 << 16), 24 << 16);
	uint doubled = (quickExp2(log) << max((log >> 16) - 14, 0)) >> max(14 - (log >> 16), 0);
	return max(t.shape == EVEN ? evenly : t.shape == LOG_NORMAL ? int((doubled + 1u) >> 1) : value, t.least);
}

int radiusOf(uint id, int species) { return walkers[species].radius + spread(random(salt, id, FOR_SPREAD), walkers[species].radiusSpread); }
