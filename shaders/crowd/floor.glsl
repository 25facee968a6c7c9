// The twin of package floor.
#define LAPS false
#include "lib/terrain.glsl"
#include "crowd/world.glsl"

READ(uvec2, wallOffsets)
READ_SCATTERED(uint, costs)

const int CELLS = TERRAIN_WIDTH * TERRAIN_HEIGHT, SIGHT = 3 * METRE / 2;
const uint UNREACHABLE = 0xffffffffu;

struct Wall {
	ivec3 toward;
	int distance;
};

int cellUnder(ivec3 place) { return (place.y >> TERRAIN_FRACTION) * TERRAIN_WIDTH + (place.x >> TERRAIN_FRACTION); }

ivec3 confined(ivec3 place) { return ivec3(clamp(place.xy, ivec2(0), grid.size.xy - 1), 0); }

// wallAt is one of the two that a cell has, as seen from a place in it.
Wall wallAt(ivec3 place, uint word) {
	const int SIDE = 1 << TERRAIN_FRACTION;
	ivec3 within = ivec3((place.xy & (SIDE - 1)) - SIDE / 2, 0), toward = resized(unpacked(word), UNIT);
	return Wall(toward, word == 0u ? SIGHT : rounded(dotOf(unpacked(word) - within, toward), UNIT_FRACTION));
}

int fallAlong(uint before, uint own, uint after) {
	int fall = int(min(own - min(own, min(before, after)), 1u << 16));
	return before < after ? -fall : fall;
}

// descent is the direction in which the costs that start at some word fall from a place, or zero.
ivec3 descent(int first, ivec3 place) {
	ivec2 cell = place.xy >> TERRAIN_FRACTION, back = min(cell, 1), on = min(ivec2(TERRAIN_WIDTH, TERRAIN_HEIGHT) - 1 - cell, 1);
	int at = first + cellUnder(place);
	uint own = load(costs, at);
	return resized(ivec3(fallAlong(load(costs, at - back.x), own, load(costs, at + on.x)),
		fallAlong(load(costs, at - back.y * TERRAIN_WIDTH), own, load(costs, at + on.y * TERRAIN_WIDTH)), 0), UNIT);
}

// groundOf is the ground as a species finds it.
uint groundOf(int species, ivec3 place) { return load(terrain, walkers[species].ground * CELLS + cellUnder(place)); }

// speedOf is the twin of Crowd.SpeedOf.
int speedOf(uint id, Person p) {
	int speed = min(valueOf(walkers[p.species].speed, random(salt, id, FOR_JITTER)), FASTEST);
	int slow = slowOf(groundOf(p.species, p.place)), mean = walkers[p.species].meanSpeed;
	return slow > 0 ? min(speed, quotient(speed * (255 - slow) * 128 + mean * 62, mean * 125)) : speed;
}

// bySize picks one of four values, as Walker.SizeOf does.
int bySize(Walker kind, int radius, ivec4 values) {
	return kind.fits.x >= radius ? values.x : kind.fits.y >= radius ? values.y : kind.fits.z >= radius ? values.z : values.w;
}
