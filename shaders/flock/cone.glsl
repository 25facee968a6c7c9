// A cone, of twelve triangles to the tip and twelve to a blunt tail.
#include "flock/surface.glsl"

const int VERTICES = 72;

void body(uint id, vec3 place, vec3 ahead, float size, vec3 colour) {
	int corner = gl_VertexID % 3;
	bool tail = gl_VertexID % VERTICES >= 36;
	float turn = (float(gl_VertexID / 3 % 12) + (corner == 2 ? 0.5 : float(corner))) * 6.2831853 / 12.0;
	vec3 right = normalize(cross(ahead, abs(ahead.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
	vec3 outward = cos(turn) * right + sin(turn) * cross(ahead, right);
	vec3 offset = corner < 2 ? 0.17 * outward - 0.33 * ahead : (tail ? -0.42 : 0.58) * ahead;
	surface(place + size * offset, tail ? 0.5 * outward - ahead : outward + 0.19 * ahead, colour);
}
