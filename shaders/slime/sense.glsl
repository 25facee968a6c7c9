// What an agent makes of the cells, in any number of dimensions. The twin is cpuref/internal/slime/sense.go.
#include "lib/inputs.glsl"
#include "lib/vector.glsl"
#include "slime/world.glsl"

const int REPELLENT = -0x7fffffff; // the scent of a wall
const int LONGEST = (1 << 17) - 1; // of a sensor, and of a speed in the plain rule's table
const int LENGTH_FRACTION = 12;    // the fractional bits of a length factor

// scent is what a species smells in a cell: the trails there, each weighed by its attraction, plus food, less light.
int scent(Slime kind, int trails, uint ground) {
	return isWall(ground) ? REPELLENT : trails + kind.food * foodOf(ground) - kind.light * lightOf(ground);
}

// raised is t^power with 30 fractional bits, given −log2(t) and the power with 16.
int raised(int depth, int power) {
	int log = -int(mulHigh(uint(depth) << 7, uint(power) << 9));
	return int((quickExp2(log) << 15) >> min(-(log >> 16), 31));
}

// lengthFactor has the Maxwell–Boltzmann distribution, with a mean of 1. Its square is π/4 × (−ln u − ln v × cos²θ), for even u, v and θ.
int lengthFactor(uint dice) {
	ivec2 depths = (16 << 16) - ivec2(quickLog2((dice & 0xffffu) | 1u), quickLog2((dice >> 16) | 1u));
	int along = cosine(int(hash(dice))), sum = depths.x + mulHighSigned(depths.y << 4, along * along);
	return root(int((uint(sum) * 1115u) >> 3));
}

// respond works out base + gain × t^power for each of the four responses, where t follows the trail that is felt.
// An agent that samples then stretches its sensors by a random factor f, and its speed by 0.1 + 0.9f.
Motion respond(uint id, uint felt, Character c) {
	int depth = max(c.saturation - quickLog2(max(felt, 1u)), 0);
	ivec4 values = c.base;
	for (int i = 0; i < 4; i++) values[i] += felt > 0u ? mulHighSigned(c.gain[i] << 2, raised(depth, c.power[i])) : 0;
	if (c.gain[3] <= 120 << FRACTION) values[3] = min(values[3], LONGEST); // the plain rule's table holds no gain over this one
	int distance = clamp(values[0], 0, LONGEST), speed = max(values[3], 0);
	if (SAMPLES && c.rule == SAMPLER) {
		uint factor = uint(lengthFactor(random(now.key, id, FOR_LENGTH)));
		distance = min(int(mulHigh(uint(distance) << 4, factor << (28 - LENGTH_FRACTION))), LONGEST);
		speed = int(mulHigh(uint(speed) << 4, (1u << 28) / 10u + factor * 58982u));
	}
	ivec2 side = shortPolar(values[1], distance);
	return Motion(distance, side.x, side.y, values[2], speed);
}

// prefers is true with the chance side^s / (front^s + side^s), where s is the sharpness. It compares the logarithms of the odds.
// A scent counts as at least the faintest that a cell holds.
bool prefers(uint id, Slime kind, int front, int side) {
	uint dice = (random(now.key, id, FOR_CHOOSING) >> 8) | 1u;
	int better = quickLog2(uint(max(side, 1))) - quickLog2(uint(max(front, 1)));
	return quickLog2(dice) - quickLog2((1u << 24) - dice) < mulHighSigned(better << 9, kind.sharpness << 7);
}

// starves reports whether an agent's best scent is too little.
bool starves(Slime kind, int best) { return kind.hunger > 0 && best < kind.hunger; }

// respawns reports whether an agent returns to a birthplace in this step by chance.
bool respawns(uint id, Slime kind) { return kind.respawn > 0u && chance(random(now.key, id, FOR_RESPAWNING), kind.respawn); }

// birthplace is the id whose birthplace an agent returns to. One that can starve takes any of its species', since its own may be barren.
// So does a child whose id was first another species'.
uint birthplace(uint id, Slime kind) {
	if (kind.hunger == 0 && (!GROWS || id - kind.first < kind.count)) return id;
	return kind.first + mulHigh(random(now.key, id, FOR_BIRTHPLACE), kind.count);
}

// held reports whether an agent is stopped from moving to where its nest is weaker. The chance is the share
// of the strength that it would lose, as in Metropolis's method, so agents settle in proportion to the strength.
bool held(uint id, Slime kind, uint here, uint there) {
	uint dice = random(now.key, id, FOR_HOLDING);
	return chance(dice, kind.hold) && here > there && mulHigh(hash(dice), here) >= there;
}
