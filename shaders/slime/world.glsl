// What every pass of slime shares, flat or not: the twins of rules.Physarum and its parts, and the layout of the cells.
#include "lib/fixed.glsl"

// A plane has STACK rows, which run on through the slices of a volume. It is stored as bands of BAND columns, each from top to bottom,
// so that cells which are near in the world are near in memory. The width is padded to PITCH, a whole number of bands.
const int STACK = HEIGHT * DEPTH, BAND = 1 << BAND_SHIFT, PITCH = (WIDTH + BAND - 1) / BAND * BAND, PLANE = PITCH * STACK;
const int STRONGEST = 0, JONES = 1, STRAIGHT = 2, SAMPLER = 3;
const int BOX = 0, GAUSSIAN = 1, CROSS = 2, NO_BLUR = 3;
const int SENSOR_FRACTION = 5, SURVEY_BINS = 256, TRACE_FRACTION = 10;
const uint TRACE_CAP = 0xffffu << TRACE_FRACTION;

struct Motion { int front, along, across, turnAngle, speed; };

struct Slime {
	Motion motion;
	ivec4 attraction[2];
	int rule, jitter;
	uint respawn, sensitivity, deposit, mostVisits;
	int food, light;
	uint hold, depositShift;
	int sharpness, hunger;
	uint first, count, feed;
};

struct Character {
	ivec4 base, gain, power;
	int saturation, ahead, down, inertia, jitter, rule;
};

struct Growth {
	uint rate;
	int sparse, crowded;
	uint body;
};

UNIFORMS(Rules) {
	uint keep, cap;
	int blurRadius;
	uint reciprocal; // of the width of the box blur
	int blurKind, bounces;
	uint depositPower, traceKeep;
	Growth growth;
	uvec4 weights[5];
	Slime species[8];
};

// A lean shader has these compiled in. A general one reads them.
#ifndef BOUNCE
#define BOUNCE (bounces != 0)
#endif
#ifndef BLUR
#define BLUR blurKind
#endif

// inside brings a coordinate into the world: round the torus, or to the nearest edge.
int inside(int at, int size) { return BOUNCE ? clamp(at, 0, size - 1) : wrap(at, size); }

// indexOf is a cell's place in a plane, given its column and its row.
int indexOf(ivec2 cell) { return (cell.x & -BAND) * STACK + cell.y * BAND + (cell.x & (BAND - 1)); }

// stored is the place among all the planes of a cell that a state has at an index.
int stored(int index) { return index / (WIDTH * STACK) * PLANE + indexOf(ivec2(index % WIDTH, index / WIDTH % STACK)); }
