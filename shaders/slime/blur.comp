// One AXIS of any blur, with walls or without: the general form of a diffuse_decay.comp. An invocation does four cells.
// The first pass adds the deposits, which a volume's agents have done, and the last decays.
#include "slime/planes.glsl"

const bool LAST = AXIS == AXES - 1;

int kind;

uint cellAt(int x, int row) {
	int cell = kind * PLANE + indexOf(ivec2(inside(x, WIDTH), row));
	uint amount = load(trail, cell);
	return AXIS > 0 ? amount : deposited(uvec4(amount), uvec4(AXES == 2 ? load(visits, cell) : 0u), kind).x;
}

uint wallIn(int x, int row) { return uint(isWall(groundAt(ivec2(inside(x, WIDTH), row)))); }

uvec4 cellsAt(int x, int row) {
	if (AXIS > 0) return load(trailQuads, (kind * PLANE + indexOf(ivec2(x, row))) >> 2);
	return uvec4(cellAt(x, row), cellAt(x + 1, row), cellAt(x + 2, row), cellAt(x + 3, row));
}

uvec4 wallsIn(int x, int row) { return uvec4(wallIn(x, row), wallIn(x + 1, row), wallIn(x + 2, row), wallIn(x + 3, row)); }

uvec4 share(uvec4 cells, int distance) { return BLUR == GAUSSIAN ? weighed(cells, weights[distance / 4][distance % 4]) : cells; }

// taps sums what the cells see from 1 to reach steps away in one direction.
// Where a wall is in the way a cell sees itself, so that the trail neither crosses walls nor is lost in them.
uvec4 taps(ivec2 at, uvec4 own, uvec4 ownWalls, const ivec3 way, int reach) {
	uvec4 sum = uvec4(0), walled = uvec4(0), tap = own, walls = ownWalls;
	for (int distance = 1; distance <= reach; distance++) {
		if (way.x < 0) {
			tap = uvec4(cellAt(at.x - distance, at.y), tap.xyz);
			walls = uvec4(wallIn(at.x - distance, at.y), walls.xyz);
		} else if (way.x > 0) {
			tap = uvec4(tap.yzw, cellAt(at.x + 3 + distance, at.y));
			walls = uvec4(walls.yzw, wallIn(at.x + 3 + distance, at.y));
		} else {
			int row = inside(at.y + way.y * distance, HEIGHT);
			if (AXES == 3) row = inside(at.y / HEIGHT + way.z * distance, DEPTH) * HEIGHT + inside(at.y % HEIGHT + way.y * distance, HEIGHT);
			tap = cellsAt(at.x, row);
			walls = wallsIn(at.x, row);
		}
		walled |= walls;
		sum += share(tap + walled * (own - tap), distance);
	}
	return sum;
}

uvec4 bothWays(ivec2 at, uvec4 own, uvec4 walls, const ivec3 way, int reach) { return taps(at, own, walls, -way, reach) + taps(at, own, walls, way, reach); }

void run(int quad) {
	kind = SPECIES == 1 ? 0 : quad / (PLANE / 4);
	ivec2 at = ivec2(quad / (BAND / 4 * STACK) % (PITCH / BAND) * BAND + quad % (BAND / 4) * 4, quad / (BAND / 4) % STACK);
	uvec4 own = cellsAt(at.x, at.y), walls = wallsIn(at.x, at.y), cells = own;
	if (BLUR <= GAUSSIAN) {
		uvec4 sum = share(own, 0) + bothWays(at, own, walls, ivec3(AXIS == 0, AXIS == 1, AXIS == 2), blurRadius);
		cells = BLUR == BOX ? mean(sum, uint(2 * blurRadius + 1), reciprocal) : weighedMean(sum);
	} else if (BLUR == CROSS && LAST) {
		cells += bothWays(at, own, walls, ivec3(1, 0, 0), 1) + bothWays(at, own, walls, ivec3(0, 1, 0), 1);
		if (AXES == 3) cells += bothWays(at, own, walls, ivec3(0, 0, 1), 1);
		cells = mean(cells, uint(2 * AXES + 1), reciprocalOf(uint(2 * AXES + 1)));
	}
	store(next, quad, LAST ? decayed(cells, keep) * (1u - walls) : cells);
}
