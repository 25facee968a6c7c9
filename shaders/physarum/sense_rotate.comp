// Turns and moves every agent, and has it deposit where it arrives.
#define GUARDED
#include "lib/compute.glsl"
#include "lib/terrain.glsl"
#include "physarum/deposit.glsl"

layout(std430, binding = 0) writeonly buffer Moved { Quad moved[]; };
layout(r32ui, binding = 2) uniform uimageBuffer claims;
layout(binding = 3) uniform usamplerBuffer agents;
layout(binding = 4) uniform usamplerBuffer tags;
layout(binding = 6) uniform usamplerBuffer responses;
layout(binding = 7) uniform usamplerBuffer births;

#if DIRECT
layout(std430, binding = 2) readonly buffer Trail { uint trail[]; };
uint trailAt(int i) { return trail[i]; }
#else
layout(binding = 5) uniform usamplerBuffer trail;
uint trailAt(int i) { return word(trail, i); }
#endif

const int RESPONSE_LEVELS = 1024, SENSOR_FRACTION = 5;

// motion looks up how the agent responds to its own species' trail under it.
Motion motion(Agent a, int kind) {
	if (RESPONDS == 0 && SPECIES == 1) return species[0].motion;
	uint level = RESPONDS == 0 ? 0u : mulHigh(trailAt(kind * PLANE + cellOf(a)) << 2, species[kind].sensitivity);
	int row = 2 * (kind * RESPONSE_LEVELS + min(int(level), RESPONSE_LEVELS - 1));
	ivec4 first = ivec4(texelFetch(responses, row));
	return Motion(first.x, first.y, first.z, first.w, int(texelFetch(responses, row + 1).x));
}

// near is inside for a coordinate that is less than the world's size outside it, which needs no division.
int near(int at, int size) {
	if (FAR != 0 || BOUNCE != 0) return inside(at, size);
	return int(min(min(uint(at), uint(at + size)), uint(at - size)));
}

// sense reads the sensor at an offset from the agent: the trails by their attraction, and the terrain.
int sense(Agent a, int kind, ivec2 offset) {
	ivec2 cell = a.place + (offset >> SENSOR_FRACTION + UNIT_FRACTION - FRACTION) >> FRACTION;
	cell = ivec2(near(cell.x, WIDTH), near(cell.y, HEIGHT));
	int scent = 0;
	for (int other = 0; other < SPECIES; other++) {
		int amount = int(trailAt(other * PLANE + indexOf(cell)));
		scent += WEIGHS == 0 ? amount : mulHighSigned(amount << 4, species[kind].attraction[other / 4][other % 4]);
	}
	if (TERRAIN == 0) return scent;
	uint ground = groundAt(cell);
	return isWall(ground) ? -0x7fffffff : scent + species[kind].food * foodOf(ground) - species[kind].light * lightOf(ground);
}

// rotate returns the angle that the agent turns by. Left is negative.
int rotate(Agent a, int kind, Motion m, uint id) {
	int angle = JITTERS != 0 ? spread(random(turn.key, id, FOR_JITTER), species[kind].jitter) : 0;
	int rule = RULE < 0 ? species[kind].rule : RULE;
	if (rule == STRAIGHT) return angle;

	ivec2 ahead = direction(a.heading), along = ahead * m.along, across = ivec2(-ahead.y, ahead.x) * m.across;
	int left = sense(a, kind, along - across), front = sense(a, kind, ahead * m.front), right = sense(a, kind, along + across);
	uint dice = random(turn.key, id, FOR_TURNING);
	bool jones = rule == JONES;
	int toward = left > right ? -m.turnAngle : m.turnAngle;
	if (left == right) toward = jones ? 0 : spread(dice, abs(m.turnAngle));
	if (jones && front < min(left, right)) toward = m.turnAngle * (1 - 2 * int(dice >> 31));
	return front + int(!jones) > max(left, right) ? angle : angle + toward;
}

// confine wraps an agent round the torus, or puts it in the middle of the edge cell and mirrors its heading.
Agent confine(Agent a) {
	ivec2 place = ivec2(near(a.place.x, WIDTH << FRACTION), near(a.place.y, HEIGHT << FRACTION));
	if (BOUNCE != 0 && place.x != a.place.x) a.heading = HALF_TURN - a.heading;
	if (BOUNCE != 0 && place.y != a.place.y) a.heading = -a.heading;
	if (BOUNCE != 0) place += (sign(place - a.place) << FRACTION - 1) + ivec2(lessThan(place, a.place));
	return Agent(place, a.heading);
}

// advance moves the agent, unless a wall blocks it. An agent that respawns or is poured jumps instead.
bool advance(inout Agent a, int kind, int speed, uint id) {
	ivec2 move = shortPolar(a.heading, speed);
	Agent to = Agent(a.place + move, a.heading);
	bool jumps = false, respawns = RESPAWNS != 0 && chance(random(turn.key, id, FOR_RESPAWNING), species[kind].respawn);
	// A software renderer fetches for every lane, branch or no branch. This way the idle ones hit the cache.
	Agent birth = unpack(texelFetch(births, respawns ? int(id) : 0).xy);
	if (POURS != 0 && pours(id)) {
		ivec3 drop = poured(id);
		to = Agent(drop.xy, drop.z);
		jumps = true;
	} else if (respawns) {
		to = birth;
		jumps = true;
	}
	to = confine(to);
	if (BOUNCE != 0) move = to.place - a.place;
	bool stopped = WALLS != 0 && (jumps ? isWall(groundAt(to.place >> FRACTION)) : blocks(a.place, move, FRACTION));
	a = stopped ? blocked(a, id) : to;
	return !stopped;
}

// stepped is an agent after its step, and whether it arrived where it meant to.
struct Stepped {
	Agent from, to;
	bool arrived;
};

Stepped stepped(uvec2 words, uint tag) {
	Agent from = unpack(words), a = from;
	int kind = speciesOf(tag);
	Motion m = motion(a, kind);
	a.heading += rotate(a, kind, m, idOf(tag));
	bool arrived = advance(a, kind, m.speed, idOf(tag));
	return Stepped(from, a, arrived);
}

void announce(Stepped s, uint tag, int i) {
	if (AGENTS % 4 != 0 && i >= AGENTS) return;
#if EXCLUSIVE
	// An agent's claim on the cell that it starts in beats any other, and says whether a wall stopped it.
	imageAtomicMax(claims, cellOf(s.from), s.arrived ? 0xfffffffeu : 0xffffffffu);
	imageAtomicMax(claims, cellOf(s.to), priority(idOf(tag)));
#else
	if (s.arrived) deposit(s.to, tag);
#endif
}

// An invocation does four agents, and their atomics last: the four then wait for memory together.
void run(int quad) {
	uvec4 first = texelFetch(agents, 2 * quad), second = texelFetch(agents, 2 * quad + 1), tag = texelFetch(tags, quad);
	Stepped a = stepped(first.xy, tag.x), b = stepped(first.zw, tag.y);
	Stepped c = stepped(second.xy, tag.z), d = stepped(second.zw, tag.w);
	if (!due) return;
	moved[2 * quad] = quadOf(uvec4(pack(a.to), pack(b.to)));
	moved[2 * quad + 1] = quadOf(uvec4(pack(c.to), pack(d.to)));
	announce(a, tag.x, 4 * quad);
	announce(b, tag.y, 4 * quad + 1);
	announce(c, tag.z, 4 * quad + 2);
	announce(d, tag.w, 4 * quad + 3);
}
