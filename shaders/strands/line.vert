// Each strand as a fine glowing curve, in two pieces to each mass.
#include "flock/line.glsl"
#include "strands/curve.glsl"

void main() {
	int id = gl_VertexID / (12 * MASSES), piece = gl_VertexID / 6 % (2 * MASSES);
	vec2 share = vec2(piece, piece + 1) / float(2 * MASSES), fade = 4.0 * share * (1.0 - 0.9 * share);
	vec3 from = bendAt(id, share.x).place, to = bendAt(id, share.y).place;
	// The more strands, the fainter each.
	vec3 glow = stage.trails * lightOf(shaded(colourAlong(0, 0.8 - 0.7 * share.x), from)) * min(1.0, 4.0 * inversesqrt(float(AGENTS)));
	line(project(from), project(to), vec2(picture.size.y / 800.0), glow * fade.x, glow * fade.y);
}
