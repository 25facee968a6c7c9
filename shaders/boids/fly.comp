// Steers and moves every boid.
#define GUARDED
#include "lib/compute.glsl"
#include "lib/terrain.glsl"
#include "flock/solids.glsl"
#include "flock/steering.glsl"
#include "flock/store.glsl"

layout(binding = 5) uniform usamplerBuffer clearance;

int nearness(Flocker kind, int distance) {
	return quotient(kind.lookAhead - clamp(distance, 0, kind.lookAhead) << 8, kind.lookAhead >> 2);
}

// wariness points away from edges, walls and solids. Each adds from 0 at the look-ahead to 1024 at its surface.
ivec3 wariness(Flocker kind, ivec3 place) {
	ivec3 sum = ivec3(0);
	for (int axis = 0; WRAPS == 0 && axis < DIMENSIONS; axis++) {
		sum[axis] = nearness(kind, place[axis]) - nearness(kind, grid.size[axis] - 1 - place[axis]);
	}
	if (WALLS != 0) {
		ivec2 cell = place.xy >> TERRAIN_FRACTION;
		ivec3 away = ivec3(-offsetOf(word(clearance, cell.y * TERRAIN_WIDTH + cell.x)), 0) * (1 << TERRAIN_FRACTION);
		sum += resized(away, nearness(kind, lengthOf(away)));
	}
	for (int i = 0; i < SOLIDS * solidCount; i++) {
		ivec4 away = awayFrom(solids[i], place);
		sum += rounded(away.xyz * nearness(kind, away.w), UNIT_FRACTION);
	}
	return sum;
}

// startle is the pointer's force, which outweighs any rule.
ivec3 startle(Flocker kind, ivec3 place) {
	if (POINTER == 0) return ivec3(0);
	ivec3 offset = offsetTo(place, turn.to.xyz, 0);
	int distance = lengthOf(offset);
	int weight = turn.gesture == SCATTER && distance < 4 * turn.radius ? -8 : turn.gesture == ATTRACT && distance < 16 * turn.radius ? 3 : 0;
	return resized(offset, kind.maxForce) * weight * (1 << WEIGHT_FRACTION);
}

// confine wraps a boid round the torus, or holds it at the edge and mirrors its velocity.
Boid confine(Boid b) {
	ivec3 place = WRAPS != 0 ? ivec3(wrap(b.place.x, SIZE.x), wrap(b.place.y, SIZE.y), wrap(b.place.z, max(SIZE.z, 1))) : clamp(b.place, ivec3(0), max(SIZE - 1, 0));
	if (WRAPS == 0) b.velocity *= 1 - 2 * ivec3(notEqual(place, b.place));
	b.place = place;
	return b;
}

bool walled(ivec3 from, ivec3 to, ivec3 move, bool jumps) {
	return WALLS != 0 && (!jumps && blocks(from.xy, move.xy, TERRAIN_FRACTION) ||
		isWall(groundAt(to.xy >> TERRAIN_FRACTION)) && !isWall(groundAt(from.xy >> TERRAIN_FRACTION)));
}

// advance moves a boid by its velocity, as far as walls and solids allow. A boid that is poured jumps instead.
Boid advance(Boid b, Flocker kind) {
	Boid to = b;
	ivec3 move = slide(b.place, b.velocity, 0);
	bool jumps = POINTER != 0 && pours(b.id);
	to.place += move;
	if (jumps) to.place.xy = poured(b.id).xy;
	if (SOLIDS != 0 && move != b.velocity) to.velocity = limited(move, kind.maxSpeed);
	to = confine(to);
	if (WRAPS == 0) move = to.place - b.place;
	if (touches(to.place, 0) && !touches(b.place, 0) || walled(b.place, to.place, move, jumps)) {
		b.velocity = -b.velocity;
		return b;
	}
	return to;
}

Boid fly(Boid b, Sums sums) {
	Flocker kind = species[speciesOf(b)];
	ivec3 force = steering(b, sums) + rounded(wariness(kind, b.place) * kind.maxForce, 10) * kind.avoid + startle(kind, b.place);
	ivec3 noise = noiseOf(random(turn.key, b.id, FOR_JITTER), kind.noise, DIMENSIONS);
	b.velocity = limited((b.velocity + rounded(force, WEIGHT_FRACTION) + noise) * FLAT, kind.maxSpeed);
	if (dotOf(b.velocity, b.velocity) < kind.minSpeed * kind.minSpeed) b.velocity = resized(b.velocity, kind.minSpeed);
	return advance(b, kind);
}

// An invocation does TEAM boids. In a last team that is short, the last boid stands in for those that are missing.
void run(int item) {
	Boid flying[TEAM];
	Watcher team[TEAM];
	Sums sums[TEAM];
	for (int m = 0; m < TEAM; m++) {
		flying[m] = fetchBoid(boids, min(TEAM * item + m, AGENTS - 1));
		team[m] = watcherOf(flying[m], sliceOf(flying[m].place));
		sums[m] = firstSums(flying[m], team[m].kind);
	}
	watch(team, sums);
	for (int m = 0; m < TEAM; m++) storeBoid(min(TEAM * item + m, AGENTS - 1), fly(flying[m], sums[m]));
}
