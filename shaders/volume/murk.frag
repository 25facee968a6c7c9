// Draws a coarse atlas of how much light the slime stops, in a slice and in the next. What is cut away stops none.
#include "volume/stage.glsl"

TEXTURE(fine)

layout(location = 0) out vec4 colour;

float murkIn(ivec3 texel) {
	ivec2 tile = ivec2(texel.z % TILES_ACROSS, texel.z / TILES_ACROSS) * FINE.xy;
	float sum = 0.0;
	for (int i = 0; i < 9; i++) {
		vec3 roots = pixelOf(fine, tile + min(texel.xy * 3 + ivec2(i % 3, i / 3), FINE.xy - 1)).rgb;
		sum += dot(roots, roots);
	}
	return rampOfRoot(sqrt(sum / 27.0)).a * clamp(0.5 - outside((vec3(texel) + 0.5) * float(3 * STRIDE)) / float(3 * STRIDE), 0.0, 1.0);
}

void main() {
	ivec3 texel = texelHere(ivec2(gl_FragCoord.xy), COARSE);
	colour = vec4(murkIn(min(texel, COARSE - 1)), murkIn(min(texel + ivec3(0, 0, 1), COARSE - 1)), 0, 0);
}
