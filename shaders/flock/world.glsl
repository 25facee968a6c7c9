// What boids, strands and crowds share: the twins of rules.Grid, rules.Flocker and rules.Solid, and the layout of an agent.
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
	int vision2, personal2, viewCosine, relations;
	int separation, alignment, cohesion, flee;
	int chase, avoid, lookAhead, noise;
	int maxSpeed, minSpeed, maxForce, current;
	int waves, drift;
};

struct Solid {
	ivec3 centre;
	int kind;
	ivec3 extent;
	int radius;
};

UNIFORMS(Rules) {
	Grid grid;
	Flocker species[8];
	Solid solids[32];
	int solidCount;
	int slices; // the bins that a cell is cut into, from left to right
	int walls;  // 1 if the terrain has any
};

// A lean shader has this compiled in. A general one reads it.
#ifndef WRAPS
#define WRAPS (grid.wraps != 0)
#endif

#define SOLID_COUNT (SOLIDS ? solidCount : 0)
#define hasWalls() (WALLS && walls != 0)

// FLAT zeroes the third part of a vector in 2D, so that the compiler can drop it.
const ivec3 FLAT = ivec3(1, 1, DIMENSIONS - 2);
const ivec3 SIZE = ivec3(WIDTH, HEIGHT, DEPTH);
const int QUADS_EACH = DIMENSIONS - 1; // the size of an agent

struct Boid {
	ivec3 place, velocity;
	uint id;
	int kind;   // or ABSENT, for a person who is not on the floor
	int weight; // how many it counts for to those who see it, which is 0 if they do not
};

const int ABSENT = 8, SPHERE = 0, BLOCK = 1, SCREEN = 2;

// In 2D an agent is one uvec4: x with its weight below it, y, the two halves of its velocity, and its id with its species above it.
// In 3D, z takes the place of the velocity, which has a second.
Boid boidOf(uvec4 words, uvec4 second) {
	ivec3 velocity = DIMENSIONS == 3 ? ivec3(second) : ivec3(ivec2(words.z << 16, words.z) >> 16, 0);
	return Boid(ivec3(words.x >> 8, words.yz) * FLAT, velocity, words.w & 0x0fffffffu, int(words.w >> 28), int(words.x & 0xffu));
}

#define loadBoid(name, i) boidOf(load(name, QUADS_EACH * (i)), DIMENSIONS == 3 ? load(name, 2 * (i) + 1) : uvec4(0))

int speciesOf(Boid b) { return SPECIES == 1 ? 0 : b.kind & 7; }

ivec3 cellOf(ivec3 place) { return ivec3(mulHigh(uvec3(place), grid.scale)) * FLAT; }

int indexOf(ivec3 cell) { return (cell.z * grid.cells.y + cell.y) * grid.cells.x + cell.x; }

// sliceOf is cellOf, with x counted in slices.
ivec3 sliceOf(ivec3 place) { return cellOf(place * ivec3(slices, 1, 1)); }

int sliceIndexOf(ivec3 slice) { return (slice.z * grid.cells.y + slice.y) * grid.cells.x * slices + slice.x; }

// Viewpoint measures offsets from one place, coarsened by a shift. On a torus, the short way
// to a place that is beyond halfway round goes across the edge, so its offset is less by a lap.
struct Viewpoint {
	ivec3 place, halfway, lap;
	int shift;
};

Viewpoint viewpointAt(ivec3 place, int shift) {
	ivec3 size = WRAPS ? SIZE >> shift : ivec3(0), from = place >> shift, reach = size >> 1;
	ivec3 farHalf = (reach - from) >> 31; // all ones in the far half of the world
	return Viewpoint(from - (size & farHalf), from + reach - ((2 * reach + 1) & farHalf), size, shift);
}

// offsetFrom goes the short way round a torus.
ivec3 offsetFrom(Viewpoint from, ivec3 to) {
	to >>= from.shift;
	return (to - from.place - from.lap * ivec3(greaterThan(to, from.halfway))) * FLAT;
}

ivec3 offsetTo(ivec3 from, ivec3 to, int shift) { return offsetFrom(viewpointAt(from, shift), to); }

// nudge is a small random vector of an agent's own.
ivec3 nudge(uint key, uint id) {
	int dice = int((id ^ key) * 0x9e3779b9u);
	return (ivec3(dice, dice << 7, dice << 14) >> 25) * FLAT;
}

// apart is the way from one agent to another on the same spot. Seen from the other, it is the opposite.
ivec3 apart(uint key, uint from, uint to) { return nudge(key, to) - nudge(key, from); }
