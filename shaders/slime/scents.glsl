// How a rule reads the world. This is where its tuning is: a lean shader sets these switches for
// what its scene uses, and the compiler drops the rest of the rule. A general shader has them all on.
#ifndef RULE
#define RULE -1       // the rule that all species have, or −1
#define JITTERS true
#define RESPAWNS true
#define RESPONDS true // to the trail under an agent
#define WEIGHS true   // some attraction is not 1
#define FAR true      // an agent senses or moves as far as the world is wide
#endif
#ifndef SAMPLES
#define SAMPLES true  // some agents have the rule that samples
#define STARVES true
#endif

#include "lib/terrain.glsl"
#include "slime/sense.glsl"

READ_SCATTERED(uint, trail)

// kindOf is a species, with constants in place of what the scene does not use.
Slime kindOf(int number) {
	Slime kind = species[number];
	if (RULE >= 0) kind.rule = RULE;
	if (!JITTERS) kind.jitter = 0;
	if (!RESPAWNS) kind.respawn = 0u;
	if (!STARVES) kind.hunger = 0;
	return kind;
}

uint trailAt(int plane, int cell) { return load(trail, plane * PLANE + cell); }

// scentAt mixes the scent of a cell, given its column and its row. An attraction has 28 fractional bits, and the product drops 32.
int scentAt(Slime kind, ivec2 cell) {
	int sum = 0;
	for (int other = 0; other < SPECIES; other++) {
		uint amount = trailAt(other, indexOf(cell));
		sum += WEIGHS ? mulHighSigned(int(amount << 4), kind.attraction[other / 4][other % 4]) : int(amount);
	}
	return scent(kind, sum, groundAt(cell));
}

// intoWorld is inside. A place that is less than one world away needs no division.
int intoWorld(int at, int size) { return FAR || BOUNCE ? inside(at, size) : int(min(min(uint(at), uint(at + size)), uint(at - size))); }
