// A strand as a smooth curve: a spline of its masses.
#include "flock/shadow.glsl"

READ(uvec4, masses)

// Bend is a place on a strand, and the way that the strand runs there.
struct Bend { vec3 place, way; };

vec3 massOf(int id, int mass) { return inUnits(ivec3(load(masses, 2 * (clamp(mass, 0, MASSES - 1) * AGENTS + id)))); }

// bendAt is some share of the way from the head to the tail.
Bend bendAt(int id, float share) {
	float at = share * float(MASSES), f = fract(at);
	int mass = int(at);
	vec3 from = mix(massOf(id, mass - 1), massOf(id, mass), 0.5 + 0.5 * f), to = mix(massOf(id, mass), massOf(id, mass + 1), 0.5 * f);
	return Bend(mix(from, to, f), to - from);
}
