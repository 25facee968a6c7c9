// A sheet from each of the first strands to the next, across which veil.frag lays fine threads.
#include "draw/quad.glsl"
#include "strands/curve.glsl"

layout(location = 0) out vec3 light;
layout(location = 1) out vec4 weave; // the thread's number, the share of the way along it, the pixels to the next thread, and the share of the way across the sheet

void main() {
	const int STRIPS = 4, PIECES = 2 * MASSES, SHEETS = min(AGENTS, 16);
	const float THREADS = 80.0;
	int quad = gl_VertexID / 6, id = quad / (STRIPS * PIECES), next = (id + 1) % SHEETS;
	vec2 at = (vec2(quad % PIECES, quad / PIECES % STRIPS) + 0.5 + 0.5 * quadCorner()) / vec2(PIECES, STRIPS);
	Bend one = bendAt(id, at.x), other = bendAt(next, at.x);
	vec3 place = mix(one.place, other.place, at.y);
	vec4 seen = project(place);
	vec2 rung = (project(place + 0.01 * (other.place - one.place)).xy - seen.xy) / 0.01;
	vec2 thread = normalize(project(place + 0.01 * mix(one.way, other.way, at.y)).xy - seen.xy + 1e-9);
	weave = vec4((float(id) + at.y) * THREADS, at.x, (rung.x * thread.y - rung.y * thread.x) * stage.fineness / THREADS, at.y);

	vec3 colour = colourAlong(id % SPECIES, 0.8 * abs(1.0 - 2.0 * (float(id) + at.y) / float(SHEETS)) - 0.3 * at.x + 0.2);
	light = 0.7 / float(SHEETS) * stage.veil * lightOf(shaded(colour, place)) * clarity(seen.z);
	gl_Position = onCanvas(seen.xy, seen.z);
}
