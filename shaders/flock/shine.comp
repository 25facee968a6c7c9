// Follows the lamp's light down a column of cells. Each cell holds what reaches it and three beside it, which one load then blends.
#include "lib/compute.glsl"
#include "flock/cells.glsl"

READ(uint, blockers)
WRITE(uvec4, daylight)

void run(int column) {
	// The shadow goes by the share of the flock that is in the way, so it is as deep for a hundred as for a million.
	float opacity = 0.6 * stage.shadow * float(stage.cells * stage.cells) / (AGENT * float(AGENTS));
	vec4 above = vec4(0);
	for (int z = 0; z < stage.cells; z++) {
		ivec3 cell = ivec3(column % stage.cells, column / stage.cells, z);
		store(daylight, cellAt(cell), floatBitsToUint(exp(-opacity * above)));
		for (int tap = 0; tap < 4; tap++) above[tap] += float(load(blockers, cellAt(min(cell + ivec3(tap & 1, tap >> 1, 0), stage.cells - 1))));
	}
}
