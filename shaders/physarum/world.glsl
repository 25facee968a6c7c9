// What every pass of Physarum shares: the twins of rules.Physarum and rules.Slime, and the layout of the state.
#include "lib/turn.glsl"

const ivec2 SIZE = ivec2(WIDTH, HEIGHT);
// A plane is stored as bands of BAND columns, each from top to bottom, so that cells which are
// near in the world are near in memory. The width is padded to PITCH, a whole number of bands.
const int BAND = 1 << BAND_SHIFT, PITCH = (WIDTH + BAND - 1) / BAND * BAND, PLANE = PITCH * HEIGHT;
const int STRONGEST = 0, JONES = 1, STRAIGHT = 2;
const int BOX = 0, GAUSSIAN = 1, CROSS = 2, NO_BLUR = 3;

struct Motion { int front, along, across, turnAngle, speed; };

struct Slime {
	Motion motion;
	ivec4 attraction[2];
	int rule, jitter;
	uint respawn, sensitivity, deposit, mostVisits;
	int food, light;
};

layout(std140, binding = 0) uniform Rules {
	uint keep, cap;
	int blurRadius;
	uint reciprocal; // of the width of the box blur
	uvec4 weights[5];
	Slime species[8];
};

// An agent is 8 bytes: each coordinate has 24 bits, with half of the heading under it.
struct Agent {
	ivec2 place;
	int heading;
};

Agent unpack(uvec2 words) { return Agent(ivec2(words >> 8), int((words.x & 0xffu) << 8 | words.y & 0xffu)); }

uvec2 pack(Agent a) { return uvec2(a.place) << 8 | uvec2(a.heading >> 8, a.heading) & 0xffu; }

// A tag is an agent's id, with its species in the top four bits.
uint idOf(uint tag) { return tag & 0x0fffffffu; }
int speciesOf(uint tag) { return SPECIES == 1 ? 0 : int(tag >> 28); }

// inside brings a coordinate into the world: round the torus, or to the nearest edge.
int inside(int at, int size) { return BOUNCE != 0 ? clamp(at, 0, size - 1) : wrap(at, size); }

int indexOf(ivec2 cell) { return (cell.x & -BAND) * HEIGHT + cell.y * BAND + (cell.x & BAND - 1); }
int cellOf(Agent a) { return indexOf(a.place >> FRACTION); }

// blocked leaves an agent where it is, with a random heading.
Agent blocked(Agent a, uint id) { return Agent(a.place, int(random(turn.key, id, FOR_BLOCKED)) & (TURN - 1)); }

// priority shuffles the ids anew at each step. It is a permutation of 28 bits, so no two agents tie.
uint priority(uint id) {
	uint x = (id + turn.key) * 0x7feb352du & 0x0fffffffu;
	x = (x ^ x >> 14) * 0x846ca68bu & 0x0fffffffu;
	return (x ^ x >> 14) + 1u;
}
