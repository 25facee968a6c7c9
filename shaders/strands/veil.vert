// Fine threads that blend from each of the first strands to the next, so that a sheet of silk seems to hang between the two.
#include "strands/curve.glsl"

void main() {
	const int THREADS = 1040, PIECES = 4 * MASSES, SHEETS = min(AGENTS, 16);
	int thread = gl_VertexID / (6 * PIECES), piece = gl_VertexID / 6 % PIECES, id = thread % SHEETS, next = (id + 1) % SHEETS;
	// The threads gather toward the strands, and each is of its own length and brightness.
	vec2 own = vec2(uvec2(hash(uint(thread)), hash(~uint(thread))) >> 8) / float(1 << 24);
	float between = smoothstep(0.0, 1.0, (float(thread / SHEETS) + 0.5) * float(SHEETS) / float(THREADS));
	vec2 run = vec2(piece, piece + 1) / float(PIECES), share = mix(vec2(0.15 * own.x), vec2(1.0 - 0.15 * own.y), run), fade = 4.0 * run * (1.0 - run);
	vec3 from = mix(along(id, share.x), along(next, share.x), between), to = mix(along(id, share.y), along(next, share.y), between);
	vec3 colour = colourAlong(id % SPECIES, 0.8 * abs(1.0 - 2.0 * (float(id) + between) / float(SHEETS)) - 0.3 * share.x + 0.2);
	vec3 glow = 0.06 * stage.veil * (0.4 + 1.8 * own.x * own.y) * lightOf(shaded(colour, from));
	line(project(from), project(to), vec2(picture.size.y / 900.0), glow * fade.x, glow * fade.y);
}
