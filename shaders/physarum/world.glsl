// What every pass of Physarum shares: the twins of rules.Physarum and rules.Slime, and the layout of the state.
#include "lib/fixed.glsl"

const ivec2 SIZE = ivec2(WIDTH, HEIGHT);
// A plane is stored as bands of BAND columns, each from top to bottom, so that cells which are
// near in the world are near in memory. The width is padded to PITCH, a whole number of bands.
const int BAND = 1 << BAND_SHIFT, PITCH = (WIDTH + BAND - 1) / BAND * BAND, PLANE = PITCH * HEIGHT;
const int STRONGEST = 0, JONES = 1, STRAIGHT = 2;
const int BOX = 0, GAUSSIAN = 1, CROSS = 2, NO_BLUR = 3;
const int SENSOR_FRACTION = 5, RESPONSE_LEVELS = 1024, SURVEY_BINS = 256;
const uint MOST_REMEMBERED = 0x3ffffu, REMEMBERED_FRACTION = 8u;
// A picture sums headings in squares of so many cells a side, of which a row has so many.
const int HEADING_SQUARE = 2, HEADING_SQUARES = (WIDTH - 1) / HEADING_SQUARE + 1;

struct Motion { int front, along, across, turnAngle, speed; };

struct Slime {
	Motion motion;
	ivec4 attraction[2];
	int rule, jitter;
	uint respawn, sensitivity, deposit, mostVisits;
	int food, light;
	uint hold;
};

UNIFORMS(Rules) {
	uint keep, cap;
	int blurRadius;
	uint reciprocal; // of the width of the box blur
	int blurKind, bounces;
	uint depositPower;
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

struct Agent {
	ivec2 place;
	int heading;
	uint id;
	int species;
	bool stopped; // in this step, so that it deposits nothing
};

// An agent is two words, in which each coordinate has 24 bits with half of the heading under it.
// Its tag is a third: its id, with its species in the top four bits.
Agent unpack(uvec2 words, uint tag) {
	int heading = int(((words.x & 0xffu) << 8) | (words.y & 0xffu));
	return Agent(ivec2(words >> 8), heading, tag & 0x0fffffffu, SPECIES == 1 ? 0 : int(tag >> 28), false);
}

uvec2 pack(Agent a) { return (uvec2(a.place) << 8) | (uvec2(a.heading >> 8, a.heading) & 0xffu); }

// inside brings a coordinate into the world: round the torus, or to the nearest edge.
int inside(int at, int size) { return BOUNCE ? clamp(at, 0, size - 1) : wrap(at, size); }

// indexOf is a cell's place in a plane.
int indexOf(ivec2 cell) { return (cell.x & -BAND) * HEIGHT + cell.y * BAND + (cell.x & (BAND - 1)); }

int cellOf(Agent a) { return indexOf(a.place >> FRACTION); }
