// Runs the plain rule for four agents to an invocation. The includer declares the agents, two to an element.
// It defines put, which stores such an element, and announce, which is told of each move.
#define SAMPLES false
#define STARVES false
#include "lib/compute.glsl"
#include "physarum/rule.glsl"

READ(uvec4, tags)
READ(uvec4, responses)

// A row of the table has half of the speed under each of its first two numbers.
Motion responseAt(int plane, int level) {
	if (!RESPONDS && SPECIES == 1) return species[0].motion;
	ivec4 row = ivec4(load(responses, plane * RESPONSE_LEVELS + (RESPONDS ? level : 0)));
	return Motion(row.x >> 9, row.y >> 9, row.z, row.w, ((row.x & 511) << 9) | (row.y & 511));
}

#include "physarum/response.glsl"

void put(int pair, uvec4 words);
void announce(Agent before, Agent after);

Agent moving(Agent a, Slime kind, Motion m, Scents s, Agent birth) {
	a.heading += rotate(a, kind, m, s);
	return advance(a, kind, shortPolar(a.heading, m.speed), birth);
}

void run(int quad) {
	uvec4 first = load(agents, 2 * quad), second = load(agents, 2 * quad + 1), tag = load(tags, quad);
	Agent a[4] = Agent[](unpack(first.xy, tag.x), unpack(first.zw, tag.y), unpack(second.xy, tag.z), unpack(second.zw, tag.w)), birth[4], next[4];
	Slime kind[4];
	Motion m[4];
	Sensors at[4];
	Scents s[4];
	ALL_FOUR(kind[i] = kindOf(a[i].species))
	ALL_FOUR(birth[i] = reborn(a[i], kind[i]))
	ALL_FOUR(m[i] = motion(a[i], kind[i]))
	ALL_FOUR(at[i] = sensors(a[i], m[i]))
	ALL_FOUR(s[i] = scentsAt(kind[i], at[i]))
	ALL_FOUR(next[i] = moving(a[i], kind[i], m[i], s[i], birth[i]))
	put(2 * quad, uvec4(pack(next[0]), pack(next[1])));
	put(2 * quad + 1, uvec4(pack(next[2]), pack(next[3])));
	// An atomic holds up all that follows it, so these come last.
	ALL_FOUR(if (i == 0 || AGENTS % 4 == 0 || 4 * quad + i < AGENTS) announce(a[i], next[i]))
}
