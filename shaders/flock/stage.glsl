// How a flock's world lies on the picture. Shapes are drawn, as light, on a canvas that may be finer than the picture.
#include "draw/picture.glsl"
#include "flock/world.glsl"

UNIFORMS(Stage) {
	mat4 view;
	vec2 canvas, middle;
	float focal, fineness;
	float near, depth; // of the world, from the eye
	float exposure, trails;
	uint tick, dotted;
	vec4 haze;
	vec4 lengths[2];
	vec4 colours[8 * 16];
} stage;

READ(uvec4, boids)

const vec4 NOWHERE = vec4(2, 2, 2, 1);

vec3 inUnits(ivec3 place) { return vec3(place) / float(POSITION_UNIT); }

float lengthOfKind(int kind) { return stage.lengths[kind / 4][kind % 4]; }

bool isDotted(int kind) { return ((stage.dotted >> kind) & 1u) != 0u; }

// project gives a place's pixel, its depth from 0 to 1, and the pixels to a unit there.
vec4 project(vec3 place) {
	if (DIMENSIONS == 2) return vec4((place.xy - picture.origin) / picture.pixel, 0.5, 1.0 / picture.pixel);
	vec3 seen = (stage.view * vec4(place, 1)).xyz;
	float scale = stage.focal / max(seen.z, 0.1 * stage.near);
	return vec4(stage.middle + seen.xy * scale, (seen.z - stage.near) / stage.depth, scale);
}

// nearestCopy moves a place on a flat torus to the copy of the world that the picture is centred on.
vec3 nearestCopy(vec3 place) {
	vec2 size = inUnits(grid.size).xy, centre = picture.origin + 0.5 * picture.size * picture.pixel;
	if (DIMENSIONS == 2 && WRAPS) place.xy -= size * floor((place.xy - centre) / size + 0.5);
	return place;
}

vec4 onCanvas(vec2 pixel, float depth) { return vec4(pixel / picture.size * 2.0 - 1.0, depth - 0.5, 1); }

// clarity is how much of a thing shows through the haze.
float clarity(float depth) { return DIMENSIONS == 2 ? 1.0 : 1.0 - 0.8 * smoothstep(0.3, 0.9, depth); }

vec3 colourAlong(int kind, float along) {
	float place = clamp(along, 0.0, 0.999) * 15.0;
	return mix(stage.colours[16 * kind + int(place)].rgb, stage.colours[16 * kind + int(place) + 1].rgb, fract(place));
}

vec3 headingOf(ivec3 velocity) { return velocity == ivec3(0) ? vec3(1, 0, 0) : normalize(vec3(velocity)); }

vec3 colourOf(int kind, vec3 heading) { return colourAlong(kind, 0.5 + 0.5 * dot(heading, vec3(0.8, -0.6, 0))); }

// lightOf is the light, or on paper the ink, that the tone curve turns into a colour.
vec3 lightOf(vec3 colour) { return -log(clamp(mix(1.0 - colour, colour, picture.paper), 0.01, 1.0)) * stage.exposure; }
