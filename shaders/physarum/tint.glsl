// Turns the hue of the slime by its growth, its heading and its zones, and finds the slopes that shading lights.
#include "draw/photo.glsl"
#include "physarum/shade.glsl"

READ(uvec2, headings)

// trailsIn is a cell's trail over all species, as a share of white: now, and as it is remembered.
vec2 trailsIn(ivec2 cell) {
	vec2 sum = vec2(0);
	for (int kind = 0; kind < SPECIES; kind++) {
		int index = kind * PLANE + indexOf(confined(cell));
		sum += vec2(int(load(trail, index)), has(GROWTH) ? int(rememberedAt(SPECIES * PLANE + index)) : 0) * levels[2 * kind + 1].x;
	}
	return sum;
}

// trailsAt reads some whole cells away from a place, so that the compiler can see which cells two reads share.
vec2 trailsAt(vec2 place, ivec2 away) {
	if (SAMPLING == ONE_TO_ONE) return trailsIn(ivec2(floor(place)) + away);
	ivec2 cell = ivec2(floor(place - 0.5)) + away;
	vec2 f = fract(place - 0.5);
	return mix(mix(trailsIn(cell), trailsIn(cell + ivec2(1, 0)), f.x), mix(trailsIn(cell + ivec2(0, 1)), trailsIn(cell + 1), f.x), f.y);
}

// slopeAt is that of the root of the trail, so that a faint vein is as round as a strong one.
vec2 slopeAt(vec2 place) {
	ivec2 reach = ivec2(SAMPLING == REDUCED || SAMPLING == EXPOSED ? max(int(picture.pixel + 0.5), 1) : 1, 0);
	vec4 heights = sqrt(0.02 + vec4(trailsAt(place, reach).x, trailsAt(place, reach.yx).x, trailsAt(place, -reach).x, trailsAt(place, -reach.yx).x));
	return (heights.xy - heights.zw) / float(reach.x);
}

vec2 headingsIn(ivec2 square) {
	ivec2 at = confined(square * HEADING_SQUARE) / HEADING_SQUARE;
	return vec2(ivec2(load(headings, min(at.y * HEADING_SQUARES + at.x, lengthOfBuffer(headings) - 1))));
}

// acrossness is from −1 where agents run up and down to 1 where they run across.
float acrossness(vec2 place) {
	ivec2 square = ivec2(floor(place / float(HEADING_SQUARE) - 0.5));
	vec2 f = place / float(HEADING_SQUARE) - 0.5 - vec2(square);
	vec2 sums = mix(mix(headingsIn(square), headingsIn(square + ivec2(1, 0)), f.x), mix(headingsIn(square + ivec2(0, 1)), headingsIn(square + 1), f.x), f.y);
	return sums.y / (256.0 * (sums.x + 2.0));
}

// turnAt is the angle by which the hue turns at a place.
float turnAt(vec2 place) {
	float turn = 0.0;
	for (int i = 0; has(ZONE_HUES) && i < extras.zoneCount; i++) {
		Area zone = extras.zones[i];
		turn = mix(turn, extras.hues[i / 4][i % 4], float(levelOf(zone, confined(ivec2(floor(place)))) * zone.strength) / (255.0 * 256.0));
	}
	if (has(GROWTH)) {
		vec2 trails = trailsAt(place, ivec2(0));
		float growth = 8.0 * (trails.x - trails.y) / (trails.x + trails.y + 0.3);
		turn += extras.growth * growth * inversesqrt(1.0 + growth * growth);
	}
	return has(HEADINGS) ? turn + extras.headings * acrossness(place) : turn;
}

// turned turns a linear colour's hue in Björn Ottosson's Oklab, which keeps its lightness.
vec3 turned(vec3 colour, float turn) {
	const mat3 TO_CONES = mat3(0.4122214708, 0.2119034982, 0.0883024619, 0.5363325363, 0.6806995451, 0.2817188376, 0.0514459929, 0.1073969566, 0.6299787005);
	const mat3 TO_LAB = mat3(0.2104542553, 1.9779984951, 0.0259040371, 0.7936177850, -2.4285922050, 0.7827717662, -0.0040720468, 0.4505937099, -0.8086757660);
	vec3 lab = TO_LAB * pow(TO_CONES * max(colour, 1e-7), vec3(1.0 / 3.0));
	lab.yz = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * lab.yz;
	vec3 roots = inverse(TO_LAB) * lab;
	return clamp(inverse(TO_CONES) * (roots * roots * roots), 0.0, 1.0);
}

// tinted is the light of the slime at a place, with its hue turned.
vec3 tinted(vec3 light, vec2 place) {
	if (!has(GROWTH | HEADINGS | ZONE_HUES)) return light;
	vec3 passes = exp(-light), colour = turned(mix(1.0 - passes, passes, picture.paper), turnAt(place));
	return -log(max(mix(1.0 - colour, colour, picture.paper), 1e-3));
}

bool showsPhoto() { return has(PHOTO) && photoFrame.shown != 0.0; }

// photoUnder is the image's colour at a place of the world's own copy.
vec3 photoUnder(vec2 place) { return photoAt(BOUNCE ? place : mod(place, vec2(SIZE))); }
