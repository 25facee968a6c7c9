// Reads back what the volume has put on a pixel: the canvas, and the plate.
#include "draw/photo.glsl"
#include "volume/stage.glsl"

TEXTURE(canvas)
READ(uint, plate)

vec3 hueOf(vec3 light) { return light / max(brightest(light), 1e-6); }

// The agents take the hue of the slime round them. An image covers the picture, and the slime passes through it.
vec3 gathered(vec2 pixel) {
	ivec2 at = min(ivec2(pixel), ivec2(picture.size) - 1);
	int word = min(2 * (at.y * int(picture.size.x) + at.x), lengthOfBuffer(plate) - 2);
	vec3 light = clamp(pixelOf(canvas, at).rgb, 0.0, 6e4);
	light += hueOf(light + 0.004 * shadeOf(0.15, 0)) * float(load(plate, word)) / 4096.0;
	if (photoFrame.shown != 0.0) light = repainted(light, pixel);
	return light + hueOf(shadeOf(2.0, 0)) * float(load(plate, word + 1)) / 4096.0;
}
