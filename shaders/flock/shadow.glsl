// Shades a colour by the rest of the flock.
#include "flock/lamp.glsl"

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
	vec3 dark = mix(stage.shade.rgb, colour, 0.04), bright = mix(colour, stage.sunlit.rgb, 0.6);
	return mix(colour, mix(mix(dark, colour, min(1.7 * light, 1.0)), bright, smoothstep(0.45, 1.0, light)), min(2.0 * stage.shadow, 1.0));
}
