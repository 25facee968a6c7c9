// The lamp above the camera, and the cube of cells round the flock in which its shadow is worked out.
#include "flock/stage.glsl"

const vec3 LAMP = normalize(vec3(-0.35, -0.8, -0.5)); // the way to it, as the eye sees

// amongCells gives a place in cells, whose middles are at whole numbers. The third part runs away from the lamp.
vec3 amongCells(vec3 place) {
	const vec3 ACROSS = normalize(cross(LAMP, vec3(0, 0, 1)));
	vec3 seen = mat3(stage.view) * (copyNear(shot.centre, place) - shot.centre) / (2.6 * shot.radius);
	return (seen * mat3(ACROSS, cross(LAMP, ACROSS), -LAMP) + 0.5) * float(stage.cells - 1);
}

int cellAt(ivec3 cell) { return (cell.z * stage.cells + cell.y) * stage.cells + cell.x; }

const float AGENT = 64.0; // what one agent adds to the cells round it
