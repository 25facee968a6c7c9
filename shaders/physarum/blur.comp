// One axis of any blur, with walls or without: the general form of diffuse_decay.comp, in two passes.
// The pass across adds the deposits, and the pass DOWN decays. An invocation does four cells.
#include "physarum/planes.glsl"

int kind;

uint cellAt(int x, int y) {
	int cell = kind * PLANE + indexOf(ivec2(inside(x, WIDTH), y));
	uint amount = load(trail, cell);
	return DOWN ? amount : deposited(uvec4(amount), uvec4(load(visits, cell)), kind).x;
}

uint wallIn(int x, int y) { return uint(isWall(groundAt(ivec2(inside(x, WIDTH), y)))); }

uvec4 cellsAt(int x, int y) {
	if (DOWN) return load(trailQuads, (kind * PLANE + indexOf(ivec2(x, y))) >> 2);
	return uvec4(cellAt(x, y), cellAt(x + 1, y), cellAt(x + 2, y), cellAt(x + 3, y));
}

uvec4 wallsIn(int x, int y) { return uvec4(wallIn(x, y), wallIn(x + 1, y), wallIn(x + 2, y), wallIn(x + 3, y)); }

uvec4 share(uvec4 cells, int distance) { return BLUR == GAUSSIAN ? weighed(cells, weights[distance / 4][distance % 4]) : cells; }

// taps sums what the cells see from 1 to reach steps away in one direction.
// Where a wall is in the way a cell sees itself, so that the trail neither crosses walls nor is lost in them.
uvec4 taps(ivec2 at, uvec4 own, uvec4 ownWalls, const ivec2 way, int reach) {
	uvec4 sum = uvec4(0), walled = uvec4(0), tap = own, walls = ownWalls;
	for (int distance = 1; distance <= reach; distance++) {
		if (way.x < 0) {
			tap = uvec4(cellAt(at.x - distance, at.y), tap.xyz);
			walls = uvec4(wallIn(at.x - distance, at.y), walls.xyz);
		} else if (way.x > 0) {
			tap = uvec4(tap.yzw, cellAt(at.x + 3 + distance, at.y));
			walls = uvec4(walls.yzw, wallIn(at.x + 3 + distance, at.y));
		} else {
			int y = inside(at.y + way.y * distance, HEIGHT);
			tap = cellsAt(at.x, y);
			walls = wallsIn(at.x, y);
		}
		walled |= walls;
		sum += share(tap + walled * (own - tap), distance);
	}
	return sum;
}

void run(int quad) {
	kind = SPECIES == 1 ? 0 : quad / (PLANE / 4);
	ivec2 at = ivec2(quad / (BAND / 4 * HEIGHT) % (PITCH / BAND) * BAND + quad % (BAND / 4) * 4, quad / (BAND / 4) % HEIGHT);
	uvec4 own = cellsAt(at.x, at.y), walls = wallsIn(at.x, at.y), cells = own;
	if (BLUR <= GAUSSIAN) {
		const ivec2 axis = ivec2(!DOWN, DOWN);
		uvec4 sum = share(own, 0) + taps(at, own, walls, -axis, blurRadius) + taps(at, own, walls, axis, blurRadius);
		cells = BLUR == BOX ? mean(sum, uint(2 * blurRadius + 1), reciprocal) : weighedMean(sum);
	} else if (BLUR == CROSS && DOWN) {
		cells += taps(at, own, walls, ivec2(-1, 0), 1) + taps(at, own, walls, ivec2(1, 0), 1);
		cells += taps(at, own, walls, ivec2(0, -1), 1) + taps(at, own, walls, ivec2(0, 1), 1);
		cells = mean(cells, 5u, reciprocalOf(5u));
	}
	store(next, quad, DOWN ? decayed(cells) * (1u - walls) : cells);
}
