// The rule of a boid, beyond the steering that it shares with strands. Its twin is cpuref/internal/boids/rule.go.
#include "lib/terrain.glsl"
#include "flock/solids.glsl"
#include "flock/steering.glsl"

READ(uint, clearance)

// nearness runs from 0 at the look-ahead to 1024 at a distance of nothing.
int nearness(Flocker kind, int distance) {
	return quotient((kind.lookAhead - clamp(distance, 0, kind.lookAhead)) << 8, kind.lookAhead >> 2);
}

// avoidance points away from edges, walls and solids, each by its nearness.
ivec3 avoidance(Flocker kind, ivec3 place) {
	ivec3 sum = ivec3(0);
	for (int axis = 0; axis < DIMENSIONS; axis++) {
		if (!WRAPS) sum[axis] = nearness(kind, place[axis]) - nearness(kind, grid.size[axis] - 1 - place[axis]);
	}
	if (hasWalls()) {
		ivec2 cell = place.xy >> TERRAIN_FRACTION;
		ivec3 away = ivec3(-offsetOf(load(clearance, cell.y * TERRAIN_WIDTH + cell.x)), 0) * (1 << TERRAIN_FRACTION);
		sum += resized(away, nearness(kind, lengthOf(away)));
	}
	for (int i = 0; i < SOLID_COUNT; i++) {
		ivec4 away = awayFrom(solids[i], place);
		sum += rounded(away.xyz * nearness(kind, away.w), UNIT_FRACTION);
	}
	return sum;
}

// current is the way of a smooth flow. Its waves drift at three rates, so that it changes its shape and does not merely slide.
ivec3 current(Flocker kind, ivec3 place) {
	ivec3 phase = ivec3((uvec3(place >> 6) * uint(kind.waves)) >> 8);
	ivec3 drift = ivec3((uvec3(ivec3(13, -8, 10)) * (now.tick * uint(kind.drift))) >> 16);
	ivec3 one = phase + drift, other = phase - drift.yzx;
	return ivec3(sine(one.z) + cosine(other.y), sine(one.x) + cosine(other.z), sine(one.y) + cosine(other.x)) * FLAT;
}

// pointerForce scatters or attracts, and outweighs any rule.
ivec3 pointerForce(Flocker kind, ivec3 place) {
	ivec3 offset = offsetTo(place, now.to.xyz, 0);
	int distance = lengthOf(offset), weight = 0;
	if (GESTURE == SCATTER && distance < 4 * now.radius) weight = -8;
	if (GESTURE == ATTRACT && distance < 16 * now.radius) weight = 3;
	return resized(offset, kind.maxForce) * weight * (1 << WEIGHT_FRACTION);
}

// confine wraps a boid round the torus, or holds it at the edge and mirrors its velocity.
Boid confine(Boid b) {
	for (int axis = 0; axis < DIMENSIONS; axis++) {
		int at = b.place[axis];
		b.place[axis] = WRAPS ? wrap(at, SIZE[axis]) : clamp(at, 0, SIZE[axis] - 1);
		if (!WRAPS && b.place[axis] != at) b.velocity[axis] = -b.velocity[axis];
	}
	return b;
}

// walled reports whether a move crosses a wall, or ends in one from outside.
bool walled(ivec3 from, ivec3 to, ivec3 move, bool jumps) {
	bool enters = isWall(groundAt(to.xy >> TERRAIN_FRACTION)) && !isWall(groundAt(from.xy >> TERRAIN_FRACTION));
	return enters || (!jumps && blocks(from.xy, move.xy, TERRAIN_FRACTION));
}

// advance moves a boid by its velocity, as far as walls and solids allow. A boid that is poured jumps instead.
Boid advance(Boid b, Flocker kind) {
	Boid to = b;
	ivec3 move = slide(b.place, b.velocity, 0);
	to.place += move;
	bool jumps = pours(b.id);
	int heading;
	if (jumps) poured(b.id, to.place.xy, heading);
	if (move != b.velocity) to.velocity = limited(move, kind.maxSpeed);
	to = confine(to);
	if (!WRAPS) move = to.place - b.place;
	if ((touches(to.place, 0) && !touches(b.place, 0)) || walled(b.place, to.place, move, jumps)) {
		b.velocity = -b.velocity;
		return b;
	}
	return to;
}

// fly adds up the forces on a boid, keeps its speed within bounds, and moves it.
Boid fly(Boid b, Sums sums) {
	Flocker kind = species[speciesOf(b)];
	ivec3 force = steering(b, kind, sums) + rounded(avoidance(kind, b.place) * kind.maxForce, 10) * kind.avoid + pointerForce(kind, b.place);
	if (DRIFTS && kind.current != 0) force += steer(b, kind, current(kind, b.place)) * kind.current;
	ivec3 noise = noiseOf(random(now.key, b.id, FOR_JITTER), kind.noise, DIMENSIONS);
	b.velocity = limited((b.velocity + rounded(force, WEIGHT_FRACTION) + noise) * FLAT, kind.maxSpeed);
	if (dotOf(b.velocity, b.velocity) < kind.minSpeed * kind.minSpeed) b.velocity = resized(b.velocity, kind.minSpeed);
	return advance(b, kind);
}
