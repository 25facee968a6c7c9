// Draws a coarse atlas of the species' colours, each weighed by its level. The fourth channel has the weight.
#include "volume/cells.glsl"

void main() {
	ivec3 corner = texelHere(ivec2(gl_FragCoord.xy), COARSE) * 3;
	colour = vec4(0);
	for (int kind = 0; kind < SPECIES; kind++) {
		float level = 0.0;
		for (int i = 0; i < 27; i++) level += min(levelAt((corner + inCube(i, 3)) * STRIDE, kind), RAMP_TOP);
		vec3 hue = shadeOf(0.35, kind);
		colour += vec4(hue / max(brightest(hue), 1e-4), 1) * level;
	}
}
