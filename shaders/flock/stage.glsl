// How a flock's world lies on the picture. Shapes are drawn, as light, on a canvas that may be finer than the picture.
#include "flock/setting.glsl"

// To follow a flock, the world is shifted and grown before a camera that stays where it is. aim.comp chooses how.
UNIFORMS(Shot) {
	vec3 shift;   // from the world's middle to the place in the middle of the picture
	float growth; // as if the camera came nearer
	vec3 centre;  // of the flock
	float radius; // of the flock
	float lens;   // the rest of the magnification
} shot;

READ(uvec4, boids)

const vec4 NOWHERE = vec4(2, 2, 2, 1);
const float TOO_NEAR = -0.6; // the depth at which a stray has faded away, before it meets the camera

bool isDotted(int kind) { return ((stage.dotted >> kind) & 1u) != 0u; }

// project gives a place's pixel, its depth, which is from 0 to 1 within what is framed, and the pixels to a unit there.
vec4 project(vec3 place) {
	if (DIMENSIONS == 2) return vec4((place.xy - picture.origin) / picture.pixel, 0.5, 1.0 / picture.pixel);
	vec3 middle = 0.5 * inUnits(grid.size), seen = (stage.view * vec4(middle + (place - middle - shot.shift) * shot.growth, 1)).xyz;
	float scale = stage.focal * shot.lens / max(seen.z, 0.1 * stage.near);
	return vec4(stage.middle + seen.xy * scale, (seen.z - stage.near) / stage.depth, scale * shot.growth);
}

// nearestCopy moves a place on a torus to the copy of the world that the picture is centred on.
vec3 nearestCopy(vec3 place) {
	vec2 size = inUnits(grid.size).xy, centre = picture.origin + 0.5 * picture.size * picture.pixel;
	if (DIMENSIONS == 2 && WRAPS) place.xy -= size * floor((place.xy - centre) / size + 0.5);
	return DIMENSIONS == 3 && stage.follow > 0.0 ? copyNear(shot.centre, place) : place;
}

vec4 onCanvas(vec2 pixel, float depth) { return vec4(pixel / picture.size * 2.0 - 1.0, (depth - 0.5) / shot.growth, 1); }

float presence(float depth) { return smoothstep(TOO_NEAR, -0.2, depth); }

// clarity is how much of a thing shows through the haze.
float clarity(float depth) { return DIMENSIONS == 2 ? 1.0 : presence(depth) * (1.0 - stage.haziness * smoothstep(0.3, 0.9, depth)); }

// wave is nearly the sine of some turns, and much quicker.
float wave(float turns) {
	float turn = fract(turns) - 0.5;
	return turn * (16.0 * abs(turn) - 8.0);
}

vec3 colourAlong(int kind, float along) {
	float place = clamp(along, 0.0, 0.999) * 15.0;
	return mix(stage.colours[16 * kind + int(place)].rgb, stage.colours[16 * kind + int(place) + 1].rgb, fract(place));
}

vec3 headingOf(ivec3 velocity) { return velocity == ivec3(0) ? vec3(1, 0, 0) : normalize(vec3(velocity)); }

vec3 colourOf(int kind, vec3 heading) { return colourAlong(kind, 0.5 + 0.5 * dot(heading, vec3(0.8, -0.6, 0))); }

// lightOf is the light, or on paper the ink, that the tone curve turns into a colour.
vec3 lightOf(vec3 colour) { return -log(clamp(mix(1.0 - colour, colour, picture.paper), 0.01, 1.0)) * stage.exposure; }
