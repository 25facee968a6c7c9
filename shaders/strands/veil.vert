// A sheet from each of the first strands to the next, across which veil.frag lays fine threads.
#include "draw/quad.glsl"
#include "strands/curve.glsl"

layout(location = 0) out vec3 light;
layout(location = 1) out vec3 weave; // the sheet's number and the share of the way across it, the share of the way along it, and the pixels across it

void main() {
	const int STRIPS = 4, PIECES = 2 * MASSES, SHEETS = min(AGENTS, 16);
	int quad = gl_VertexID / 6, id = quad / (STRIPS * PIECES), next = (id + 1) % SHEETS;
	vec2 at = (vec2(quad % PIECES, quad / PIECES % STRIPS) + 0.5 + 0.5 * quadCorner()) / vec2(PIECES, STRIPS);
	Bend one = bendAt(id, at.x), other = bendAt(next, at.x);
	vec3 place = mix(one.place, other.place, at.y);
	vec4 seen = project(place);
	vec2 rung = (project(place + 0.01 * (other.place - one.place)).xy - seen.xy) / 0.01;
	vec2 thread = normalize(project(place + 0.01 * mix(one.way, other.way, at.y)).xy - seen.xy + 1e-9);
	weave = vec3(float(id) + at.y, at.x, (rung.x * thread.y - rung.y * thread.x) * stage.fineness);

	vec3 colour = colourAlong(id % SPECIES, 0.8 * abs(1.0 - 2.0 * (float(id) + at.y) / float(SHEETS)) - 0.3 * at.x + 0.2);
	light = 0.7 / float(SHEETS) * stage.veil * lightOf(shaded(colour, place)) * clarity(seen.z);
	gl_Position = onCanvas(seen.xy, seen.z);
}
