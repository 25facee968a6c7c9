// Keeps what the picture needs of the last few steps, for four cells: the means of their visits, and then of their trails.
#include "lib/compute.glsl"
#include "physarum/world.glsl"
#include "slime/trail.glsl"

READ(uvec4, trail)
READ(uvec4, visits)
UPDATE(uvec4, memory)

void run(int quad) {
	const int QUADS = SPECIES * PLANE / 4;
	store(memory, quad, remembered(load(memory, quad), min(load(visits, quad), MOST_REMEMBERED) << REMEMBERED_FRACTION));
	store(memory, QUADS + quad, remembered(load(memory, QUADS + quad), load(trail, quad)));
}
