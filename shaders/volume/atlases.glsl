// Reads the slime, and the light on it, at any place.
#include "volume/stage.glsl"

TEXTURE(fine)
TEXTURE(daylight)

// rootAt is the root of the level, as a share of a ramp.
float rootAt(vec3 place) {
	place /= float(STRIDE);
	float z = clamp(place.z - 0.5, 0.0, float(FINE.z - 1)), tile = floor(z / 3.0);
	return dot(blendedPixelOf(fine, onAtlas(place.xy, tile, FINE)), max(1.0 - abs(z - 3.0 * tile - vec4(0, 1, 2, 3)), 0.0));
}

// litBy is what the light that reaches a place makes of the slime's glow. On paper, shade is more ink.
float litBy(float light) { return picture.paper != 0.0 ? max(1.6 - light, 0.1) : 0.08 + 1.3 * light; }

float daylightAt(vec3 place) {
	vec3 at = onCoarse(place);
	vec2 pair = blendedPixelOf(daylight, at.xy).rg;
	return stage.shadow == 0.0 ? 0.7 : mix(pair.x, pair.y, at.z);
}
