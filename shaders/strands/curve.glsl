// A strand as a smooth curve: a spline of its masses.
#include "flock/line.glsl"
#include "flock/shadow.glsl"

READ(uvec4, masses)

vec3 massOf(int id, int mass) { return inUnits(ivec3(load(masses, 2 * (clamp(mass, 0, MASSES - 1) * AGENTS + id)))); }

// along is the place some share of the way from the head to the tail.
vec3 along(int id, float share) {
	float at = share * float(MASSES), f = fract(at);
	int mass = int(at);
	return mix(mix(massOf(id, mass - 1), massOf(id, mass), 0.5 + 0.5 * f), mix(massOf(id, mass), massOf(id, mass + 1), 0.5 * f), f);
}
