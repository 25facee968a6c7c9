// Runs the plain rule for four agents to an invocation. The includer defines announce, which is told of each move.
// Those calls come last: an atomic holds up all that follows it, and this way the four wait for memory together.
#define SAMPLES false
#define STARVES false
#include "lib/compute.glsl"
#include "physarum/rule.glsl"

READ(uvec4, agents) // two to an element
READ(uvec4, tags)
READ(uvec4, responses)
WRITE(uvec4, moved)

Motion responseAt(int plane, int level) {
	if (!RESPONDS && SPECIES == 1) return species[0].motion;
	int row = 2 * (plane * RESPONSE_LEVELS + (RESPONDS ? level : 0));
	ivec4 first = ivec4(load(responses, row));
	return Motion(first.x, first.y, first.z, first.w, int(load(responses, row + 1).x));
}

#include "physarum/response.glsl"

void announce(Agent before, Agent after);

Agent stepped(Agent a) {
	Slime kind = kindOf(a.species);
	Motion m = motion(a, kind);
	a.heading += rotate(a, kind, m, scentsAt(kind, sensors(a, m)));
	return advance(a, kind, shortPolar(a.heading, m.speed));
}

bool exists(int i) { return AGENTS % 4 == 0 || i < AGENTS; }

void run(int quad) {
	uvec4 first = load(agents, 2 * quad), second = load(agents, 2 * quad + 1), tag = load(tags, quad);
	Agent a = unpack(first.xy, tag.x), b = unpack(first.zw, tag.y), c = unpack(second.xy, tag.z), d = unpack(second.zw, tag.w);
	Agent nextA = stepped(a), nextB = stepped(b), nextC = stepped(c), nextD = stepped(d);
	store(moved, 2 * quad, uvec4(pack(nextA), pack(nextB)));
	store(moved, 2 * quad + 1, uvec4(pack(nextC), pack(nextD)));
	announce(a, nextA);
	if (exists(4 * quad + 1)) announce(b, nextB);
	if (exists(4 * quad + 2)) announce(c, nextC);
	if (exists(4 * quad + 3)) announce(d, nextD);
}
