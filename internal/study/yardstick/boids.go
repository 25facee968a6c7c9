//go:build cgo && linux

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
)

const vision = 25

const boidsShared = `
const uint N = %du;
const vec2 SIZE = vec2(%d, %d);
const ivec2 GRID = ivec2(%d, %d);
const float VISION = %d.0, PERSONAL = 12.0, MAX_SPEED = 4.0, MAX_FORCE = 0.2;
layout(std430, binding = 0) buffer Boids { vec4 boids[]; }; // position, velocity
layout(std430, binding = 1) buffer Sorted { vec4 sorted[]; };
layout(std430, binding = 2) buffer Ranks { uint rank[]; };
layout(std430, binding = 3) buffer Counts { uint count[]; };
layout(std430, binding = 4) buffer Starts { uint start[]; };
layout(std430, binding = 5) buffer Rows { uint rowTotal[]; };
ivec2 cellOf(vec2 p) { return min(ivec2(p / SIZE * vec2(GRID)), GRID - 1); }
int indexOf(ivec2 c) { return c.y * GRID.x + c.x; }
`

const countCells = `
layout(local_size_x = 256) in;
void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i < N) rank[i] = atomicAdd(count[indexOf(cellOf(boids[i].xy))], 1u);
}`

const sumRows = `
layout(local_size_x = 64) in;
void main() {
	int y = int(gl_GlobalInvocationID.x);
	if (y >= GRID.y) return;
	uint total = 0u;
	for (int x = 0; x < GRID.x; x++) total += count[indexOf(ivec2(x, y))];
	rowTotal[y] = total;
}`

const scanRows = `
layout(local_size_x = 64) in;
void main() {
	int y = int(gl_GlobalInvocationID.x);
	if (y >= GRID.y) return;
	uint at = 0u;
	for (int above = 0; above < y; above++) at += rowTotal[above];
	for (int x = 0; x < GRID.x; x++) {
		int c = indexOf(ivec2(x, y));
		start[c] = at;
		at += count[c];
		count[c] = 0u;
	}
	if (y == GRID.y - 1) start[GRID.x * GRID.y] = at;
}`

const reorder = `
layout(local_size_x = 256) in;
void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i < N) sorted[start[indexOf(cellOf(boids[i].xy))] + rank[i]] = boids[i];
}`

const flock = `
layout(local_size_x = 256) in;
vec2 limit(vec2 v, float most) { float m = length(v); return m > most ? v * (most / m) : v; }
vec2 steer(vec2 desired, vec2 v) {
	return desired == vec2(0) ? vec2(0) : limit(normalize(desired) * MAX_SPEED - v, MAX_FORCE);
}
void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i >= N) return;
	vec2 p = sorted[i].xy, v = sorted[i].zw, away = vec2(0), along = vec2(0), toward = vec2(0);
	for (int k = 0; k < 9; k++) {
		int c = indexOf((cellOf(p) + ivec2(k % 3 - 1, k / 3 - 1) + GRID) % GRID);
		for (uint j = start[c], end = start[c + 1]; j < end; j++) {
			vec4 other = sorted[j];
			vec2 d = other.xy - p;
			d -= SIZE * round(d / SIZE);
			float d2 = dot(d, d);
			if (d2 == 0.0 || d2 >= VISION * VISION) continue;
			along += other.zw;
			toward += d;
			if (d2 < PERSONAL * PERSONAL) away -= d / d2;
		}
	}
	v = limit(v + 1.5 * steer(away, v) + steer(along, v) + steer(toward, v), MAX_SPEED);
	boids[i] = vec4(mod(p + v, SIZE), v);
}`

// boids does the work of boids.toml on a uniform grid, re-sorted at every step.
func boids(n, w, h int) func() {
	random := rand.New(rand.NewPCG(1, 1))
	state := make([]float32, 0, 4*n)
	for range n {
		sin, cos := math.Sincos(random.Float64() * 2 * math.Pi)
		state = append(state, random.Float32()*float32(w), random.Float32()*float32(h),
			4*float32(cos), 4*float32(sin))
	}
	columns, rows := w/vision, h/vision
	storage(0, state)
	storage(1, state)
	storage(2, make([]uint32, n))
	storage(3, make([]uint32, columns*rows))
	storage(4, make([]uint32, columns*rows+1))
	storage(5, make([]uint32, rows))

	shared := fmt.Sprintf(boidsShared, n, w, h, columns, rows, vision)
	return sequence(
		pass(shared+countCells, groups(n, 256), 1, 1),
		pass(shared+sumRows, groups(rows, 64), 1, 1),
		pass(shared+scanRows, groups(rows, 64), 1, 1),
		pass(shared+reorder, groups(n, 256), 1, 1),
		pass(shared+flock, groups(n, 256), 1, 1),
	)
}
