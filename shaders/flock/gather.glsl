// Reads back what a flock has put on a pixel: the canvas, and the density of boids that are too small for it.
#include "draw/photo.glsl"
#include "lib/terrain.glsl"
#include "flock/stage.glsl"

TEXTURE(canvas)
READ(uint, density)

// onPhoto is where a pixel's colour is taken from. In 3D the image covers the picture, and the flock passes through it.
vec2 onPhoto(vec2 pixel) {
	vec2 place = picture.origin + pixel * picture.pixel;
	return DIMENSIONS == 3 ? pixel : WRAPS ? mod(place, inUnits(grid.size).xy) : place;
}

vec4 gathered(vec2 pixel) {
	vec4 light = min(FINE ? blendedPixelOf(canvas, pixel / picture.size) : pixelOf(canvas, ivec2(pixel)), 6e4); // a sum of half floats can reach infinity
	int at = stage.dotted == 0u ? 0 : 3 * (int(pixel.y) * int(picture.size.x) + int(pixel.x));
	if (DOTS && stage.dotted != 0u) light.rgb += vec3(load(density, at), load(density, at + 1), load(density, at + 2)) / 4096.0;
	return PHOTO ? vec4(repainted(light.rgb, onPhoto(pixel)), light.a) : light;
}
