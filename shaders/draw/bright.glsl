// Gathers the light that blooms. The includer defines glimpse, a cheap form of its light at a pixel.
#include "draw/relayed.glsl"

layout(location = 0) out vec4 colour;

vec3 glimpse(vec2 pixel);

void main() {
	const int TAPS = 3;
	const float THRESHOLD = 0.12;
	vec3 sum = vec3(0);
	for (int i = 0; i < TAPS * TAPS; i++) {
		// A slanted lattice meets a thin line of any direction evenly. It avoids the borders of pixels, where rounding differs.
		vec2 within = fract((vec2(i, 3 * i + i / 3) + 0.437) / float(TAPS * TAPS));
		vec3 light = max(glimpse((floor(gl_FragCoord.xy) + within) / picture.bloomSize * picture.size), 0.0);
		float peak = max(light.r, max(light.g, light.b));
		sum += light * (peak / (peak + THRESHOLD) / (1.0 + 0.4 * peak));
	}
	colour = vec4(sum / float(TAPS * TAPS), 0);
}
