// The spheres and boxes, each as a cube of 12 × 12 quads to a face.
#include "draw/quad.glsl"
#include "flock/shadow.glsl"
#include "flock/surface.glsl"

void main() {
	int quad = gl_VertexID / 6, face = quad / 144 % 6;
	Solid s = solids[quad / (6 * 144)];
	vec3 outward = vec3(face % 2 * 2 - 1, 0, 0), point = vec3(outward.x, (vec2(quad % 12, quad / 12 % 12) + 0.5 + 0.5 * quadCorner()) / 6.0 - 1.0);
	outward = face < 2 ? outward : face < 4 ? outward.zxy : outward.yzx;
	point = face < 2 ? point : face < 4 ? point.zxy : point.yzx;
	if (s.kind == SPHERE) outward = normalize(tan(point * 0.7853982));
	vec3 place = nearestCopy(inUnits(s.centre)) + point * inUnits(s.extent) + outward * inUnits(ivec3(s.radius));
	surface(place, outward, inShadow(picture.wall.rgb, place));
	if (s.kind == SCREEN) gl_Position = NOWHERE;
}
