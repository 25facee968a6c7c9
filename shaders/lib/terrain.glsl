// The twin of package terrain. The includer defines TERRAIN_WIDTH and TERRAIN_HEIGHT.
#include "lib/fixed.glsl"

// A lean shader says if its ground is bare, or has no walls, and the compiler drops the fetches.
#ifndef BARE
#define BARE false
#endif
#ifndef WALLS
#define WALLS true
#endif
#ifndef LAPS
#define LAPS true // a move may cross the edge
#endif
#ifndef GROUND_START
#define GROUND_START 0
#endif

READ(uint, terrain)

// The buffer of bare ground is a few zeros, and a fetch past a buffer's end is undefined.
uint layersAt(ivec2 cell) { return load(terrain, min(GROUND_START + cell.y * TERRAIN_WIDTH + cell.x, lengthOfBuffer(terrain) - 1)); }

// Ground that has only nests counts as bare.
uint groundAt(ivec2 cell) { return BARE ? 0u : layersAt(cell); }
uint nestAt(ivec2 cell) { return layersAt(cell) >> 24; }

int foodOf(uint ground) { return int(ground & 0xffu); }
int lightOf(uint ground) { return int((ground >> 8) & 0xffu); }
bool isWall(uint ground) { return WALLS && (ground & 0x800000u) != 0u; }

bool wallAt(int x, int y) { return isWall(groundAt(LAPS ? ivec2(wrap(x, TERRAIN_WIDTH), wrap(y, TERRAIN_HEIGHT)) : ivec2(x, y))); }

// meetsWall is blocks, for a place that is in no wall.
bool meetsWall(ivec2 place, ivec2 move, int fraction) {
	ivec2 from = place >> fraction;
	int halvings = findMSB(max(abs(move.x), abs(move.y)) >> fraction) + 1;
	bool met = false;
	for (int stride = 1; stride <= (1 << halvings) && !met; stride++) {
		ivec2 to = (place + ((move * stride) >> halvings)) >> fraction;
		met = wallAt(to.x, to.y) || wallAt(from.x, to.y) || wallAt(to.x, from.y);
		from = to;
	}
	return met;
}

// blocks reports whether a move meets a wall. It takes no diagonal past a wall's corner, and lets out whoever is in one.
bool blocks(ivec2 place, ivec2 move, int fraction) { return WALLS && !wallAt(place.x >> fraction, place.y >> fraction) && meetsWall(place, move, fraction); }

// offsetOf unpacks a cell of the clearance: the way, in cells, to the nearest wall.
ivec2 offsetOf(uint halves) { return ivec2(halves << 16, halves) >> 16; }

// A crowd's floor has exits and slow areas in its first two bytes.
bool isExit(uint ground) { return (ground & 0x800080u) == 0x80u; }
int slowOf(uint ground) { return int((ground >> 8) & 0xffu); }

// coverage is how much of a pixel each layer covers, for drawing. The place and the pixel's width are in cells.
vec4 coverage(vec2 place, float pixel, bool wraps) {
	const ivec2 SIZE = ivec2(TERRAIN_WIDTH, TERRAIN_HEIGHT);
	vec2 corner = floor(place - 0.5), f = place - 0.5 - corner;
	vec4 level = vec4(0);
	for (int i = 0; i < 4; i++) {
		ivec2 side = ivec2(i & 1, i >> 1), cell = ivec2(corner) + side;
		vec2 weight = abs(vec2(1 - side) - f);
		cell = wraps ? ivec2(wrap(cell.x, SIZE.x), wrap(cell.y, SIZE.y)) : clamp(cell, ivec2(0), SIZE - 1);
		level += weight.x * weight.y * unpackUnorm4x8(groundAt(cell));
	}
	return clamp((level - 0.5) / min(pixel, 1.0) + 0.5, 0.0, 1.0);
}
