// What every pass of slime in 3D shares.
#include "slime/world.glsl"

const ivec3 SIZE = ivec3(WIDTH, HEIGHT, DEPTH);

struct Agent {
	ivec3 place, heading;
	uint id;
	int species;
	bool stopped; // in this step, so that it deposits nothing
};

// An agent is four words. Each coordinate has 24 bits, with the low byte of its part of the heading under it, and the fourth has the high bytes
// and whether it was stopped. Its tag is a fifth: its id, with its species in the top four bits.
Agent unpack(uvec4 words, uint tag) {
	ivec3 high = ivec3(uvec3(words.w) << uvec3(24, 16, 8)) >> 24;
	return Agent(ivec3(words.xyz >> 8), (high << 8) | ivec3(words.xyz & 0xffu), tag & 0x0fffffffu, SPECIES == 1 ? 0 : int(tag >> 28), words.w >= 1u << 24);
}

uvec4 pack(Agent a) {
	uvec3 high = uvec3(a.heading >> 8) & 0xffu;
	return uvec4((uvec3(a.place) << 8) | (uvec3(a.heading) & 0xffu), high.x | (high.y << 8) | (high.z << 16) | (uint(a.stopped) << 24));
}

// stacked is the column and the row of a cell that is in the world.
ivec2 stacked(ivec3 cell) { return ivec2(cell.x, cell.z * HEIGHT + cell.y); }

// cellOf is an agent's place among all the planes.
int cellOf(Agent a) { return a.species * PLANE + indexOf(stacked(a.place >> FRACTION)); }
