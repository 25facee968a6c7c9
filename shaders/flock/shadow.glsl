// Shades a colour by the rest of the flock.
#include "flock/cells.glsl"

READ(uvec4, daylight)

// daylightAt is the share of the lamp's light that reaches a place.
float daylightAt(vec3 place) {
	// It looks a cell nearer to the lamp, or an agent would stand in its own shadow.
	vec3 at = amongCells(place) - vec3(0, 0, 1), within = clamp(at, 0.0, float(stage.cells) - 1.001), f = fract(within);
	ivec3 cell = ivec3(within);
	vec4 four = mix(uintBitsToFloat(load(daylight, cellAt(cell))), uintBitsToFloat(load(daylight, cellAt(cell + ivec3(0, 0, 1)))), f.z);
	vec2 two = mix(four.xy, four.zw, f.y);
	return mix(mix(two.x, two.y, f.x), 1.0, min(distance(at.xy, within.xy), 1.0));
}

// shaded takes a colour toward the palette's light end where the lamp reaches it, and toward its dark end where it does not.
vec3 shaded(vec3 colour, vec3 place) {
	if (DIMENSIONS == 2 || stage.shadow == 0.0) return colour;
	float light = daylightAt(place);
	// A dark body stays dark in the light, unless it is ink.
	float pale = max(picture.paper, max(colour.r, max(colour.g, colour.b)));
	vec3 dark = mix(stage.shade.rgb, colour, 0.04), bright = mix(min(1.4 * colour, 1.0), stage.sunlit.rgb, 0.7 * pale);
	return mix(colour, mix(mix(dark, colour, min(1.7 * light, 1.0)), bright, smoothstep(0.45, 1.0, light)), min(2.0 * stage.shadow, 1.0));
}

// inShadow is shaded for scenery, which must not outshine the flock.
vec3 inShadow(vec3 colour, vec3 place) {
	if (stage.shadow == 0.0) return colour;
	return mix(colour, mix(0.3 * stage.shade.rgb, 0.5 * (colour + stage.shade.rgb), daylightAt(place)), min(2.0 * stage.shadow, 1.0));
}
