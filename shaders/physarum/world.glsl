// What every pass of flat slime shares.
#include "slime/world.glsl"

const ivec2 SIZE = ivec2(WIDTH, HEIGHT);
const int RESPONSE_LEVELS = 1024;
const uint MOST_REMEMBERED = 0x3ffffu, REMEMBERED_FRACTION = 8u;
// A picture sums headings in squares of so many cells a side, of which a row has so many.
const int HEADING_SQUARE = 2, HEADING_SQUARES = (WIDTH - 1) / HEADING_SQUARE + 1;

struct Agent {
	ivec2 place;
	int heading;
	uint id;
	int species;
	bool stopped; // in this step, so that it deposits nothing
};

const uint ID = 0x0fffffffu, DEAD = 0x80000000u;

// An agent is two words, in which each coordinate has 24 bits with half of the heading under it.
// Its tag is a third: its id, with its species in the next three bits, and the top one set if it is dead.
Agent unpack(uvec2 words, uint tag) {
	int heading = int(((words.x & 0xffu) << 8) | (words.y & 0xffu));
	return Agent(ivec2(words >> 8), heading, tag & ID, SPECIES == 1 ? 0 : int((GROWS ? tag & ~DEAD : tag) >> 28), false);
}

uvec2 pack(Agent a) { return (uvec2(a.place) << 8) | (uvec2(a.heading >> 8, a.heading) & 0xffu); }

bool isDead(uint tag) { return GROWS && tag >= DEAD; }

int cellOf(Agent a) { return indexOf(a.place >> FRACTION); }
