// The cube of cells round the flock in which its shadow is worked out.
#include "flock/stage.glsl"

// The way to the lamp, as the eye sees it. It is more nearly overhead than the lamp of lit.frag, so that the shadow does not hide behind the flock.
const vec3 LAMP = normalize(vec3(-0.4, -0.9, -0.1));

// amongCells gives a place in cells, whose middles are at whole numbers. The third part runs away from the lamp.
vec3 amongCells(vec3 place) {
	const vec3 ACROSS = normalize(cross(LAMP, vec3(0, 0, 1)));
	vec3 seen = mat3(stage.view) * (copyNear(shot.centre, place) - shot.centre) / (2.6 * shot.radius);
	return (seen * mat3(ACROSS, cross(LAMP, ACROSS), -LAMP) + 0.5) * float(stage.cells - 1);
}

int cellAt(ivec3 cell) { return (cell.z * stage.cells + cell.y) * stage.cells + cell.x; }

const float AGENT = 64.0; // what one agent adds to the cells round it
