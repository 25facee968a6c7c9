// Reads back what a flock has put on a pixel: the canvas, and the density of boids that are too small for it.
#include "lib/fetch.glsl"
#include "flock/stage.glsl"

layout(binding = 6) uniform sampler2D canvas;
layout(binding = 7) uniform usamplerBuffer density;

vec4 gathered(vec2 pixel) {
	vec4 light = min(textureLod(canvas, pixel / picture.size, 0.0), 6e4); // a sum of half floats can reach infinity
	int at = stage.dotted == 0u ? 0 : 3 * (int(pixel.y) * int(picture.size.x) + int(pixel.x));
	if (stage.dotted != 0u) light.rgb += vec3(word(density, at), word(density, at + 1), word(density, at + 2)) / 4096.0;
	return light;
}
