// Adds deposits that saturate to the trail. The blur that follows then adds none.
#include "lib/compute.glsl"
#include "slime/trail.glsl"

READ(uvec4, trail)
READ(uvec4, visits)
WRITE(uvec4, next)

void run(int quad) {
	int plane = SPECIES == 1 ? 0 : quad / (PLANE / 4);
	uvec4 cells = load(trail, quad), counts = load(visits, quad);
	for (int i = 0; i < 4; i++) cells[i] = saturated(cells[i], counts[i], plane);
	store(next, quad, cells);
}
