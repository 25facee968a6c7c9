// The twin of rules.Inputs: what differs from one step to the next.
#include "lib/fixed.glsl"

const int IDLE = 0, POUR = 1, SCATTER = 2, ATTRACT = 3, CARRY = 5;
const uint POUR_SHARE = 0x80000000u / 400u;

UNIFORMS(Inputs) {
	uint key;
	uint tick;
	int gesture;
	int radius;
	ivec4 from;
	ivec4 to;
	ivec4 waves[4]; // x, y, reach and push
} now;

// A lean shader is for steps in which the pointer is idle, and has that compiled in.
#ifndef GESTURE
#define GESTURE now.gesture
#endif

bool pours(uint id) { return GESTURE == POUR && chance(random(now.key, id, FOR_POURING), POUR_SHARE); }

// poured gives a random place on the stroke that the pointer swept, and a heading away from its middle.
void poured(uint id, out ivec2 place, out int heading) {
	int along = int(random(now.key, id, FOR_PLACE) >> 2);
	uint dice = random(now.key, id, FOR_SPREAD);
	heading = int(dice) & (TURN - 1);
	int reach = int(mulHigh(max(dice, hash(dice)), uint(now.radius)));
	ivec2 swept = (now.to.xy - now.from.xy) * 4;
	place = now.from.xy + ivec2(mulHighSigned(swept.x, along), mulHighSigned(swept.y, along)) + polar(heading, reach);
}
