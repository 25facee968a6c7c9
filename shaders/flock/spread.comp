// Sums the squares of a flock's offsets from its centre, across, down and into the picture, as shares of the world's width.
#include "lib/compute.glsl"
#include "flock/centre.glsl"

COUNT(uint, squares)

void run(int batch) {
	vec3 centre = centreOfFlock();
	uvec3 sum = uvec3(0);
	for (int i = BATCH * batch; i < BATCH * (batch + 1); i++) {
		vec3 offset = mat3(stage.view) * (copyNear(centre, pointAt(min(i, POINTS - 1))) - centre) / stage.depth;
		sum += counted(offset * offset, i);
	}
	addUp(squares, 0, sum);
}
