// Gives each person a direction, then the speed that the gap ahead allows, and moves them.
#include "lib/compute.glsl"
#include "lib/terrain.glsl"
#include "crowd/world.glsl"
#include "flock/near.glsl"
#include "flock/store.glsl"

layout(binding = 5) uniform usamplerBuffer clearance;
layout(binding = 6) uniform usamplerBuffer ways;

const int PULL_FRACTION = 12;

// Contact is a neighbour. The gap is between the bodies, and touch between their middles when they touch.
struct Contact {
	ivec3 offset;
	int gap, touch;
	bool matters;
};

Contact contact(Boid p, int radius, Boid other) {
	ivec3 coarse = offsetTo(p.place, other.place, grid.shift), offset = other.place - p.place;
	int distance2 = dotOf(coarse, coarse), touch = radius + radiusOf(other);
	bool matters = other.id != p.id && peak(coarse) < 1 << 14 && distance2 < reach2;
	return Contact(offset == ivec3(0) ? apart(turn.key, p.id, other.id) : offset, (root(matters ? distance2 : 0) << grid.shift) - touch, touch, matters);
}

int cellUnder(ivec3 place) { return (place.y >> TERRAIN_FRACTION) * TERRAIN_WIDTH + (place.x >> TERRAIN_FRACTION); }

// hidden reports whether a wall is between a person and a neighbour. It looks only if one is near enough to be.
bool hidden(Boid p, Contact other, int openness) {
	return other.gap + other.touch >= openness && blocks(p.place.xy, other.offset.xy, TERRAIN_FRACTION);
}

// toWall is the offset to the nearest point of the nearest wall.
ivec3 toWall(ivec3 place) {
	const int SIDE = 1 << TERRAIN_FRACTION;
	ivec2 corner = ((place.xy >> TERRAIN_FRACTION) + offsetOf(word(clearance, cellUnder(place)))) * SIDE;
	return ivec3(clamp(place.xy, corner, corner + SIDE) - place.xy, 0);
}

// repulsion is strength × 2^(−gap × falloff), up to 32. The power of the fraction is a quadratic, within 0.3%.
int repulsion(int strength, int falloff, int gap) {
	int exponent = clamp(mulHighSigned(min(gap, 1 << 18) * 2048, falloff << 11), -3 * 1024, 20 << 10), fraction = exponent & 1023;
	int power = 1024 - (fraction * (688 - (fraction * 176 >> 10)) >> 10);
	return min(strength * power >> 10 + (exponent >> 10), (1 << 17) - 1);
}

// stride is a person's move on an open floor.
ivec3 stride(Boid p, Walker kind, ivec3 way, bool fidgets) {
	int radius = radiusOf(p);
	ivec3 home = sliceOf(p.place), wall = toWall(p.place), sum = rounded(way, UNIT_FRACTION - PULL_FRACTION);
	int openness = lengthOf(wall) - (5 << TERRAIN_FRACTION);

	// The direction is the way to the exit, turned aside by the neighbours and by the nearest wall.
	for (int row = 0; row < ROWS; row++) {
		Run run = runOf(home, row);
		for (int i = run.first; i < run.end; i++) {
			Contact other = contact(p, radius, neighbour(run, i));
			int push = repulsion(kind.strength, kind.falloff, other.gap);
			if (other.matters && push > 0 && !hidden(p, other, openness)) sum -= resized(other.offset, push);
		}
	}
	ivec3 heading = resized(sum - resized(wall, repulsion(kind.wallStrength, kind.wallFalloff, lengthOf(wall) - radius)), UNIT);
	// A wall alone turns nobody back, or two people could wait for each other at a door for ever.
	if (kind.fidget > 0u && dotOf(heading, way) <= 0 && dotOf(resized(sum, UNIT), way) > 0) heading = way;
	if (fidgets) heading.xy = direction(int(random(turn.key, p.id, FOR_BLOCKED)));

	// The speed is the free gap to the nearest person in the way, over the time gap, up to the desired speed.
	ivec3 ahead = rounded(heading, 2);
	int gap = (kind.speed + spread(random(salt, p.id, FOR_JITTER), kind.speedSpread)) * kind.timeGap;
	for (int row = 0; row < ROWS; row++) {
		Run run = runOf(home, row);
		for (int i = run.first; i < run.end; i++) {
			Contact other = contact(p, radius, neighbour(run, i));
			bool inTheWay = dotOf(other.offset, ahead) > 0 && abs(other.offset.x * ahead.y - other.offset.y * ahead.x) < other.touch << 12;
			if (other.matters && other.gap < gap && inTheWay && !hidden(p, other, openness)) gap = other.gap;
		}
	}
	return rounded(heading * quotient(max(gap, 0) + (kind.timeGap >> 1), kind.timeGap), UNIT_FRACTION);
}

// allowed is the hard constraint: a move that would enter a wall slides along it, or is not made.
ivec3 allowed(ivec3 from, ivec3 move) {
	move.xy = clamp(from.xy + move.xy, ivec2(0), grid.size.xy - 1) - from.xy;
	for (int attempt = 0; attempt < 3; attempt++) {
		ivec2 tried = move.xy * ivec2(attempt != 2, attempt != 1);
		if (!blocks(from.xy, tried, TERRAIN_FRACTION)) return ivec3(tried, 0);
	}
	return ivec3(0);
}

void run(int i) {
	Boid p = fetchBoid(boids, i);
	if (p.kind < ABSENT) {
		Walker kind = walkers[speciesOf(p)];
		ivec3 way = ivec3(offsetOf(word(ways, cellUnder(p.place))), 0);
		bool fidgets = p.velocity == ivec3(0) && chance(random(turn.key, p.id, FOR_TURNING), kind.fidget);
		p.velocity = ivec3(0);
		if (way != ivec3(0) && int(turn.tick) >= kind.delay + spread(random(salt, p.id, FOR_RESPAWNING), kind.delaySpread)) {
			p.velocity = allowed(p.place, stride(p, kind, way, fidgets));
		}
		p.place += p.velocity;
		if (isExit(groundAt(p.place.xy >> TERRAIN_FRACTION))) {
			// A person who has left keeps the tick in place of a velocity.
			p.kind += ABSENT;
			p.velocity.xy = ivec2(turn.tick + 1u, turn.tick + 1u >> 15) & 0x7fff;
		}
	}
	storeBoid(i, p);
}
