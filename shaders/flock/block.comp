// Shares each agent among the eight cells round it, in integers, so in any order.
#include "lib/compute.glsl"
#include "flock/cells.glsl"

COUNT(uint, blockers)

void run(int i) {
	vec3 at = amongCells(inUnits(loadBoid(boids, i).place));
	for (int tap = 0; tap < 8; tap++) {
		ivec3 cell = ivec3(floor(at)) + ((ivec3(tap) >> ivec3(0, 1, 2)) & 1);
		vec3 weight = 1.0 - abs(at - vec3(cell));
		if (all(lessThan(uvec3(cell), uvec3(stage.cells)))) addTo(blockers, cellAt(cell), uint(AGENT * weight.x * weight.y * weight.z + 0.5));
	}
}
