// Sums the places of a flock. On a torus a place is an angle, so the sums are of its sine and its cosine.
#include "lib/compute.glsl"
#include "flock/survey.glsl"

COUNT(uint, places)

void run(int batch) {
	uvec3 first = uvec3(0), second = uvec3(0);
	for (int i = BATCH * batch; i < BATCH * (batch + 1); i++) {
		vec3 share = pointAt(min(i, POINTS - 1)) / inUnits(grid.size), angle = 6.2831853 * (share - 0.5);
		first += counted(WRAPS ? 0.5 + 0.5 * sin(angle) : share, i);
		second += counted(0.5 + 0.5 * cos(angle), i);
	}
	addUp(places, 0, first);
	addUp(places, 8, second);
}
