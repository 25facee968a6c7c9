// Draws the fine atlas: the level of all the species together.
#include "volume/cells.glsl"

void main() {
	ivec3 texel = texelHere(ivec2(gl_FragCoord.xy), FINE) * ivec3(1, 1, 3);
	vec4 sums = vec4(0);
	for (int i = 0; i < STRIDE * STRIDE * STRIDE; i++) {
		for (int kind = 0; kind < SPECIES; kind++) {
			for (int z = 0; z < 4; z++) sums[z] += levelAt((texel + ivec3(0, 0, z)) * STRIDE + inCube(i, STRIDE), kind);
		}
	}
	colour = sqrt(sums / (RAMP_TOP * float(STRIDE * STRIDE * STRIDE)));
}
