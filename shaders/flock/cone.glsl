// A cone for each agent, of twelve triangles to the tip and twelve to a blunt tail. The includer defines facingOf.
#include "flock/surface.glsl"

ivec3 facingOf(Boid b);

void main() {
	const int SIDES = 12;
	Boid b = loadBoid(boids, gl_VertexID / (6 * SIDES));
	int kind = speciesOf(b), corner = gl_VertexID % 3, side = gl_VertexID / 3 % SIDES;
	bool tail = gl_VertexID / (3 * SIDES) % 2 == 1;
	vec3 ahead = headingOf(facingOf(b));
	vec3 right = normalize(cross(ahead, abs(ahead.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
	float turn = (float(side) + (corner == 2 ? 0.5 : float(corner))) * 6.2831853 / float(SIDES);
	vec3 outward = cos(turn) * right + sin(turn) * cross(ahead, right);
	vec3 offset = corner < 2 ? 0.17 * outward - 0.33 * ahead : (tail ? -0.42 : 0.58) * ahead;
	surface(inUnits(b.place) + lengthOfKind(kind) * offset, tail ? 0.5 * outward - ahead : outward + 0.19 * ahead, colourOf(kind, ahead));
	if (isDotted(kind)) gl_Position = NOWHERE;
}
