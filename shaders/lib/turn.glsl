// The twin of rules.Turn: what differs from one step to the next.
#include "lib/fixed.glsl"

const int FRACTION = 10; // of a position
const int IDLE = 0, POUR = 1, SCATTER = 2, ATTRACT = 3;
const uint FOR_TURNING = 0u, FOR_JITTER = 1u, FOR_RESPAWNING = 2u, FOR_POURING = 3u, FOR_PLACE = 4u,
	FOR_SPREAD = 5u, FOR_BLOCKED = 6u, FOR_SAMPLING = 7u;
const uint POUR_SHARE = 0x80000000u / 400u;

layout(std140, binding = 1) uniform Turn {
	uint key;
	uint tick;
	int gesture;
	int radius;
	ivec4 from;
	ivec4 to;
} turn;

bool pours(uint id) { return turn.gesture == POUR && chance(random(turn.key, id, FOR_POURING), POUR_SHARE); }

// poured is a random place on the stroke that the pointer swept, and a heading away from its middle.
ivec3 poured(uint id) {
	int along = int(random(turn.key, id, FOR_PLACE) >> 2);
	uint dice = random(turn.key, id, FOR_SPREAD);
	int heading = int(dice) & (TURN - 1);
	int reach = int(mulHigh(max(dice, hash(dice)), uint(turn.radius)));
	ivec2 swept = (turn.to.xy - turn.from.xy) * 4;
	ivec2 place = turn.from.xy + ivec2(mulHighSigned(swept.x, along), mulHighSigned(swept.y, along));
	return ivec3(place + polar(heading, reach), heading);
}
