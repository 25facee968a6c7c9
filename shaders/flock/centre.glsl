// The centre of a flock, from the sums of locate.comp.
#include "flock/survey.glsl"

READ(uvec4, places)

vec3 centreOfFlock() {
	vec3 first = meanOf(places, 0), sine = 2.0 * first - 1.0, cosine = 2.0 * meanOf(places, 2) - 1.0;
	// A flock that is spread right round a torus has no centre, so the world's middle stands in by degrees.
	vec3 doubt = max(0.4 - sqrt(sine * sine + cosine * cosine), 0.0);
	return inUnits(grid.size) * (WRAPS ? 0.5 + atan(sine, cosine + 2.0 * doubt) / 6.2831853 : first);
}
