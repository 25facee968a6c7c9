// Each strand as a fine glowing curve: a spline of its masses, in two pieces to each.
#include "flock/line.glsl"

READ(uvec4, masses)

vec3 massOf(int id, int mass) { return inUnits(ivec3(load(masses, 2 * (clamp(mass, 0, MASSES - 1) * AGENTS + id)))); }

vec4 along(int id, int halves) {
	int mass = halves / 2;
	vec3 before = massOf(id, mass - 1), own = massOf(id, mass);
	return project(halves % 2 == 0 ? 0.5 * (before + own) : 0.125 * (before + massOf(id, mass + 1)) + 0.75 * own);
}

void main() {
	int id = gl_VertexID / (12 * MASSES), piece = gl_VertexID / 6 % (2 * MASSES);
	vec2 share = vec2(piece, piece + 1) / float(2 * MASSES), fade = 4.0 * share * (1.0 - 0.9 * share);
	// The more strands, the fainter each.
	vec3 glow = stage.trails * lightOf(colourAlong(0, 0.8 - 0.7 * share.x)) * min(1.0, 4.0 * inversesqrt(float(AGENTS)));
	line(along(id, piece), along(id, piece + 1), vec2(picture.size.y / 800.0), glow * fade.x, glow * fade.y);
}
