// The colours of each species, and the levels that levels.comp has chosen for it.
#include "draw/picture.glsl"
#include "slime/levels.glsl"

READ(uvec4, ramps)

const int RAMP_SIZE = 1024;
const float RAMP_TOP = 8.0;

vec4 rampAt(int kind, float place) { return uintBitsToFloat(load(ramps, kind * RAMP_SIZE + min(int(place), RAMP_SIZE - 1))); }

// colourOf takes the nearest of a ramp's colours, or blends two where 16 bits would show the steps.
vec4 colourOf(float level, int kind) {
	float place = level < levels[2 * kind].w ? 0.0 : sqrt(min(level / RAMP_TOP, 1.0)) * float(RAMP_SIZE - 1);
	return DEEP == 1 ? mix(rampAt(kind, place), rampAt(kind, place + 1.0), fract(place)) : rampAt(kind, place + 0.5);
}
