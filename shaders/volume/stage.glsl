// What every pass of a volume's picture knows: the camera, the cut, and how slices lie on an atlas.
#include "slime/ramps.glsl"
#include "volume/world.glsl"

UNIFORMS(Stage) {
	mat4 view;   // from the world to the eye's frame
	vec3 eye;
	float focal;
	vec3 low;    // a corner of the box that is shown
	float near;  // of the world, from the eye
	vec3 high;
	float depth; // of the world
	vec3 lamp;   // the way to it
	float thickness; // the cells of slime that look as a flat picture's one does
	vec2 slab;   // the nearest and the farthest depth that is shown
	float opacity, shadow, haze, shading, edges;
	float glow, streaks; // the worth of the cells, and of the agents
} stage;

// The fine atlas has a texel to each square of STRIDE cells, and a tile to every three slices. Its channels are those three and the next,
// so one fetch reads between any two. Each is the root of a level, as a share of a ramp. A coarse atlas has a texel to each cube of three of those.
const ivec3 FINE = (SIZE - 1) / STRIDE + 1, COARSE = (FINE - 1) / 3 + 1;
const int TILES_DOWN = (COARSE.z - 1) / TILES_ACROSS + 1;

// texelHere is the place, and the tile, that this fragment of an atlas stands for.
ivec3 texelHere(ivec2 pixel, ivec3 size) { return ivec3(pixel % size.xy, pixel.y / size.y * TILES_ACROSS + pixel.x / size.x); }

// onAtlas is where to fetch a place on a tile.
vec2 onAtlas(vec2 place, float tile, ivec3 size) {
	float row = floor((tile + 0.5) / float(TILES_ACROSS));
	return (clamp(place, vec2(0.5), vec2(size.xy) - 0.5) / vec2(size.xy) + vec2(tile - row * float(TILES_ACROSS), row)) / vec2(TILES_ACROSS, TILES_DOWN);
}

// onCoarse is where to fetch a place of the world, and how far it is toward the next slice.
vec3 onCoarse(vec3 place) {
	place /= float(3 * STRIDE);
	float z = clamp(place.z - 0.5, 0.0, float(COARSE.z - 1));
	return vec3(onAtlas(place.xy, floor(z), COARSE), fract(z));
}

// project gives a place's pixel, its depth, and the pixels to a cell there.
vec4 project(vec3 place) {
	vec3 seen = (stage.view * vec4(place, 1)).xyz;
	return vec4(0.5 * picture.size + seen.xy * stage.focal / seen.z, seen.z, stage.focal / seen.z);
}

// outside is how far a place is beyond the cut, or less than zero within it.
float outside(vec3 place) {
	vec3 beyond = max(stage.low - place, place - stage.high);
	float depth = project(place).z;
	return max(max(beyond.x, max(beyond.y, beyond.z)), max(stage.slab.x - depth, depth - stage.slab.y));
}

// clarity is how much of a thing shows through the haze.
float clarity(float depth) { return 1.0 - stage.haze * smoothstep(0.25, 0.8, (depth - stage.near) / stage.depth); }

vec4 rampOfRoot(float root) { return colourOf(root * root * RAMP_TOP, 0); }

// shadeOf is a species' colour at a level, whatever the look's floor.
vec3 shadeOf(float level, int kind) { return max(rampAt(kind, sqrt(level / RAMP_TOP) * float(RAMP_SIZE - 1) + 0.5).rgb, 0.0); }

float brightest(vec3 light) { return max(light.r, max(light.g, light.b)); }
