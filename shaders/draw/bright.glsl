// Gathers the light that blooms. The includer defines glimpse, a cheap form of its light at a pixel.
#include "draw/relayed.glsl"

#ifndef SMOOTH
#define SMOOTH false // the light has no thin lines, so the taps may share rows, and read a third as much memory
#endif

layout(location = 0) out vec4 colour;

vec3 glimpse(vec2 pixel);

// tap is one of nine. A slanted lattice meets a thin line of any direction evenly. It avoids the borders of pixels, where rounding differs.
vec3 tap(int i) {
	const float THRESHOLD = 0.12;
	vec2 within = fract((vec2(i, 3 * i + (SMOOTH ? 1 : i / 3)) + 0.437) / 9.0);
	vec3 light = max(glimpse((floor(gl_FragCoord.xy) + within) / picture.bloomSize * picture.size), 0.0);
	float peak = max(light.r, max(light.g, light.b));
	return light * (peak / (peak + THRESHOLD) / (1.0 + 0.4 * peak));
}

void main() {
	vec3 sum = vec3(0);
	for (int i = 0; i < 3; i++) sum += tap(i) + tap(i + 3) + tap(i + 6);
	colour = vec4(sum / 9.0, 0);
}
