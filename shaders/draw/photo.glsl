// The image that agents take their colours from.
#include "draw/picture.glsl"

UNIFORMS(Photo) {
	vec2 corner, extent; // where it lies in a flat world, or on the picture of a 3D one
	float shown;
} photoFrame;

TEXTURE(photo)

// photoAt is its colour at a place, in sRGB. Its rim goes on for ever.
vec3 photoAt(vec2 place) { return blendedPixelOf(photo, (place - photoFrame.corner) / photoFrame.extent).rgb; }

vec3 decode(vec3 srgb) { return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045))); }

// repainted gives some light the image's colour at a place.
vec3 repainted(vec3 light, vec2 place) {
	float opacity = 1.0 - exp(-2.5 * max(light.r, max(light.g, light.b)));
	vec3 colour = decode(mix(vec3(picture.paper), photoAt(place), opacity));
	return -log(max(mix(1.0 - colour, colour, picture.paper), 0.004));
}
