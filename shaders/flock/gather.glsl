// Reads back what a flock has put on a pixel: the canvas, and the density of boids that are too small for it.
#include "lib/terrain.glsl"
#include "flock/stage.glsl"

TEXTURE(canvas)
READ(uint, density)

vec4 gathered(vec2 pixel) {
	vec4 light = min(blendedPixelOf(canvas, pixel / picture.size), 6e4); // a sum of half floats can reach infinity
	int at = stage.dotted == 0u ? 0 : 3 * (int(pixel.y) * int(picture.size.x) + int(pixel.x));
	if (stage.dotted != 0u) light.rgb += vec3(load(density, at), load(density, at + 1), load(density, at + 2)) / 4096.0;
	return light;
}
