// The rule of a person: the collision-free speed model. Its twin is cpuref/internal/crowd/rule.go.
#include "lib/inputs.glsl"
#include "lib/terrain.glsl"
#include "crowd/world.glsl"
#include "flock/near.glsl"

READ(uint, clearance)
READ(uint, ways)

const int PULL_FRACTION = 12;

// Contact is a neighbour. The gap is between the bodies, and touch between their middles when they touch.
struct Contact {
	ivec3 offset;
	int gap, touch;
	bool matters;
};

// wayOut is the unit direction of the shortest way to an exit.
ivec3 wayOut(ivec3 place) { return ivec3(offsetOf(load(ways, cellUnder(place))), 0); }

// toWall is the offset to the nearest point of the nearest wall.
ivec3 toWall(ivec3 place) {
	const int SIDE = 1 << TERRAIN_FRACTION;
	ivec2 corner = ((place.xy >> TERRAIN_FRACTION) + offsetOf(load(clearance, cellUnder(place)))) * SIDE;
	return ivec3(clamp(place.xy, corner, corner + SIDE) - place.xy, 0);
}

// meet measures a neighbour, who matters only if near enough.
Contact meet(Boid p, int radius, Boid other) {
	ivec3 coarse = offsetTo(p.place, other.place, grid.shift), offset = other.place - p.place;
	int distance2 = dotOf(coarse, coarse), touch = radius + radiusOf(other);
	bool matters = other.id != p.id && peak(coarse) < (1 << 14) && distance2 < reach2;
	if (offset == ivec3(0)) offset = apart(now.key, p.id, other.id);
	return Contact(offset, (root(matters ? distance2 : 0) << grid.shift) - touch, touch, matters);
}

// hidden reports whether a wall is between a person and a neighbour. None can be if the neighbour is well short of the nearest.
bool hidden(Boid p, int wallDistance, Contact other) {
	return other.gap + other.touch >= wallDistance - (5 << TERRAIN_FRACTION) && blocks(p.place.xy, other.offset.xy, TERRAIN_FRACTION);
}

// repulsion is strength × 2^(−gap × falloff), up to 32. The power of the fraction is a quadratic, within 0.3%.
int repulsion(int strength, int falloff, int gap) {
	int exponent = clamp(mulHighSigned(min(gap, 1 << 18) * 2048, falloff << 11), -3 * 1024, 20 * 1024), fraction = exponent & 1023;
	int power = 1024 - ((fraction * (688 - ((fraction * 176) >> 10))) >> 10);
	return min((strength * power) >> (10 + (exponent >> 10)), (1 << 17) - 1);
}

// headingOf is the way out, turned aside by the neighbours on this side of any wall, and by the nearest wall.
ivec3 headingOf(Boid p, Walker kind, ivec3 way) {
	ivec3 sum = rounded(way, UNIT_FRACTION - PULL_FRACTION), wall = toWall(p.place);
	int radius = radiusOf(p), wallDistance = lengthOf(wall);
	FOR_EACH_NEAR(near, p.place) {
		Contact other = meet(p, radius, nextNear(near));
		int push = repulsion(kind.strength, kind.falloff, other.gap);
		if (other.matters && push > 0 && !hidden(p, wallDistance, other)) sum -= resized(other.offset, push);
	}
	ivec3 heading = resized(sum - resized(wall, repulsion(kind.wallStrength, kind.wallFalloff, wallDistance - radius)), UNIT);
	// A wall alone turns nobody back, or two people could wait for each other at a door for ever.
	return kind.fidget > 0u && dotOf(heading, way) <= 0 && dotOf(resized(sum, UNIT), way) > 0 ? way : heading;
}

// speedOf is the free gap to the nearest person in the way, over the time gap, up to the desired speed.
int speedOf(Boid p, Walker kind, ivec3 heading) {
	ivec3 ahead = rounded(heading, 2);
	int radius = radiusOf(p), wallDistance = lengthOf(toWall(p.place));
	int gap = (kind.speed + spread(random(salt, p.id, FOR_JITTER), kind.speedSpread)) * kind.timeGap;
	FOR_EACH_NEAR(near, p.place) {
		Contact other = meet(p, radius, nextNear(near));
		int aside = other.offset.x * ahead.y - other.offset.y * ahead.x;
		bool inTheWay = dotOf(other.offset, ahead) > 0 && abs(aside) < (other.touch << 12);
		if (other.matters && other.gap < gap && inTheWay && !hidden(p, wallDistance, other)) gap = other.gap;
	}
	return quotient(max(gap, 0) + (kind.timeGap >> 1), kind.timeGap);
}

// allowed is the hard constraint: a move that would enter a wall slides along it, or is not made.
ivec3 allowed(ivec3 from, ivec3 move) {
	move.xy = clamp(from.xy + move.xy, ivec2(0), grid.size.xy - 1) - from.xy;
	for (int attempt = 0; attempt < 3; attempt++) {
		ivec2 tried = move.xy * ivec2(attempt != 2, attempt != 1); // whole, then along x, then along y
		if (!blocks(from.xy, tried, TERRAIN_FRACTION)) return ivec3(tried, 0);
	}
	return ivec3(0);
}

// walk gives a person who is inside a heading, then the speed that the gap ahead allows, and moves them.
Boid walk(Boid p) {
	Walker kind = walkers[speciesOf(p)];
	ivec3 way = wayOut(p.place);
	bool fidgets = p.velocity == ivec3(0) && chance(random(now.key, p.id, FOR_TURNING), kind.fidget);
	int delay = kind.delay + spread(random(salt, p.id, FOR_RESPAWNING), kind.delaySpread);
	p.velocity = ivec3(0);
	if (way != ivec3(0) && int(now.tick) >= delay) {
		ivec3 heading = headingOf(p, kind, way);
		if (fidgets) heading.xy = direction(int(random(now.key, p.id, FOR_BLOCKED)));
		p.velocity = allowed(p.place, rounded(heading * speedOf(p, kind, heading), UNIT_FRACTION));
	}
	p.place += p.velocity;
	return isExit(groundAt(p.place.xy >> TERRAIN_FRACTION)) ? leaving(p, now.tick + 1u) : p;
}
