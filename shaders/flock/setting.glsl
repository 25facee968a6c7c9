// What the scene says of a flock's picture, before the flock has been looked at.
#include "draw/picture.glsl"
#include "flock/world.glsl"

UNIFORMS(Stage) {
	mat4 view;
	vec2 middle, pane; // of the picture, or of half of a split one
	float focal, fineness;
	float near, depth; // of the world, from the eye
	float exposure, trails;
	uint tick, dotted;
	float follow, zoom;
	float shadow, haziness, motes, veil;
	float rays;
	int cells;   // along a side of the shadow's cube
	float beat;  // the phase of the fishes' tails, in turns
	vec4 shafts; // the phases of the rays, in turns
	vec4 haze;   // light, or on paper the density of ink
	vec4 shade, sunlit;
	vec4 lengths[2];
	vec4 colours[8 * 16];
} stage;

vec3 inUnits(ivec3 place) { return vec3(place) / float(POSITION_UNIT); }

float lengthOfKind(int kind) { return stage.lengths[kind / 4][kind % 4]; }

// copyNear moves a place on a torus to the copy of the world that is centred on another.
vec3 copyNear(vec3 centre, vec3 place) { return WRAPS ? place - inUnits(grid.size) * floor((place - centre) / inUnits(grid.size) + 0.5) : place; }
