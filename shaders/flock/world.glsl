// What boids, strands and crowds share: the twins of rules.Grid, rules.Flocker and rules.Solid, and the layout of an agent.
#include "lib/turn.glsl"
#include "lib/vector.glsl"

struct Grid {
	ivec3 size;
	int shift;
	ivec3 cells;
	int wraps;
	uvec3 scale;
	int count;
};

struct Flocker {
	int vision2, personal2, blinkers, relations;
	int separation, alignment, cohesion, flee;
	int chase, avoid, lookAhead, noise;
	int maxSpeed, minSpeed, maxForce;
};

struct Solid {
	ivec3 centre;
	int kind;
	ivec3 extent;
	int radius;
};

layout(std140, binding = 0) uniform Rules {
	Grid grid;
	Flocker species[8];
	Solid solids[32];
	int solidCount;
	int slices; // the bins that a cell is cut into, from left to right
};

// FLAT zeroes the third part of a vector in 2D, so that the compiler can drop it.
const ivec3 FLAT = ivec3(1, 1, DIMENSIONS - 2);
const ivec3 SIZE = ivec3(WIDTH, HEIGHT, DEPTH);
const int TEXELS = DIMENSIONS - 1; // to an agent

struct Boid {
	ivec3 place, velocity;
	uint id;
	int kind;   // with ABSENT added for a person who has left
	int weight; // how many it counts for to those who see it, which is 0 if they do not
};

const int ABSENT = 8, SPHERE = 0, BLOCK = 1, SCREEN = 2;

// In 2D an agent is one texel: x with its weight below it, y, the two halves of its velocity, and its id with its species above it.
// In 3D, z takes the place of the velocity, which has a second texel.
Boid boidOf(uvec4 words, uvec4 second) {
	ivec3 velocity = DIMENSIONS == 3 ? ivec3(second) : ivec3(ivec2(words.z << 16, words.z) >> 16, 0);
	return Boid(ivec3(words.x >> 8, words.yz) * FLAT, velocity, words.w & 0x0fffffffu, int(words.w >> 28), int(words.x & 0xffu));
}

Boid fetchBoid(usamplerBuffer boids, int i) {
	return boidOf(texelFetch(boids, TEXELS * i), DIMENSIONS == 3 ? texelFetch(boids, 2 * i + 1) : uvec4(0));
}

int speciesOf(Boid b) { return SPECIES == 1 ? 0 : b.kind & 7; }

ivec3 cellOf(ivec3 place) {
	uvec3 high, low;
	umulExtended(uvec3(place), grid.scale, high, low);
	return ivec3(high) * FLAT;
}

int indexOf(ivec3 cell) { return (cell.z * grid.cells.y + cell.y) * grid.cells.x + cell.x; }

// sliceOf is cellOf, with x counted in slices.
ivec3 sliceOf(ivec3 place) { return cellOf(place * ivec3(slices, 1, 1)); }

int sliceIndexOf(ivec3 slice) { return (slice.z * grid.cells.y + slice.y) * grid.cells.x * slices + slice.x; }

// Lookout measures offsets from one place, coarsened by a shift. On a torus, a place past the
// watershed is nearer to the copy of the lookout that lies a lap further on.
struct Lookout {
	ivec3 place, watershed, lap;
	int shift;
};

Lookout lookoutAt(ivec3 place, int shift) {
	ivec3 size = WRAPS * (SIZE >> shift), from = place >> shift, reach = size >> 1;
	ivec3 late = reach - from >> 31; // all ones in the far half of the world
	return Lookout(from - (size & late), from + reach - (2 * reach + 1 & late), size, shift);
}

// offsetFrom goes the short way round a torus.
ivec3 offsetFrom(Lookout from, ivec3 to) {
	to >>= from.shift;
	return (to - from.place - from.lap * ivec3(greaterThan(to, from.watershed))) * FLAT;
}

ivec3 offsetTo(ivec3 from, ivec3 to, int shift) { return offsetFrom(lookoutAt(from, shift), to); }

ivec3 nudge(uint key, uint id) {
	int dice = int((id ^ key) * 0x9e3779b9u);
	return (ivec3(dice, dice << 7, dice << 14) >> 25) * FLAT;
}

// apart is the way from one agent to another on the same spot. Seen from the other, it is the opposite.
ivec3 apart(uint key, uint from, uint to) { return nudge(key, to) - nudge(key, from); }
