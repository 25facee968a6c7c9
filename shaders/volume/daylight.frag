// Draws a coarse atlas of the light that reaches a slice, and the next: from the lamp, and a little from all round.
#include "volume/stage.glsl"

TEXTURE(murk)

layout(location = 0) out vec4 colour;

// passes is the share of light that comes to a place from one way, in steps that grow as they go.
float passes(vec3 place, vec3 way, int steps, float growth) {
	float stride = stage.thickness, along = 0.6 * stride, sum = 0.0;
	for (int i = 0; i < steps; i++) {
		vec3 there = place + way * (along + 0.5 * stride), at = onCoarse(there);
		vec2 pair = blendedPixelOf(murk, at.xy).rg;
		sum += there == clamp(there, vec3(0), vec3(SIZE)) ? mix(pair.x, pair.y, at.z) * stride : 0.0;
		along += stride;
		stride *= growth;
	}
	return exp(-stage.shadow * sum / stage.thickness);
}

float lightIn(ivec3 texel) {
	vec3 place = (vec3(texel) + 0.5) * float(3 * STRIDE), toEye = normalize(stage.eye - place);
	return 0.8 * passes(place, stage.lamp, 18, 1.05) + 0.2 * sqrt(passes(place, toEye, 5, 1.4));
}

void main() {
	ivec3 texel = texelHere(ivec2(gl_FragCoord.xy), COARSE);
	colour = vec4(lightIn(texel), lightIn(texel + ivec3(0, 0, 1)), 0, 0);
}
