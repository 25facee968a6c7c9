// Reads back what a flock has put on a pixel: the canvas, and the density of boids that are too small for it.
#include "draw/photo.glsl"
#include "lib/terrain.glsl"
#include "flock/stage.glsl"

TEXTURE(canvas)
READ(uint, density)

// repainted gives the flock's light the image's colour. In 3D the image covers the picture, and the flock passes through it.
vec3 repainted(vec3 light, vec2 pixel) {
	vec2 place = picture.origin + pixel * picture.pixel;
	if (WRAPS) place = mod(place, inUnits(grid.size).xy);
	float opacity = 1.0 - exp(-2.5 * max(light.r, max(light.g, light.b)));
	vec3 colour = decode(mix(vec3(picture.paper), photoAt(DIMENSIONS == 2 ? place : pixel), opacity));
	return -log(max(mix(1.0 - colour, colour, picture.paper), 0.004));
}

vec4 gathered(vec2 pixel) {
	vec4 light = min(FINE ? blendedPixelOf(canvas, pixel / picture.size) : pixelOf(canvas, ivec2(pixel)), 6e4); // a sum of half floats can reach infinity
	int at = stage.dotted == 0u ? 0 : 3 * (int(pixel.y) * int(picture.size.x) + int(pixel.x));
	if (DOTS && stage.dotted != 0u) light.rgb += vec3(load(density, at), load(density, at + 1), load(density, at + 2)) / 4096.0;
	return PHOTO ? vec4(repainted(light.rgb, pixel), light.a) : light;
}
