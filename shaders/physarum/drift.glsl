// What the rich rule adds to a move: inertia, flows, waves and the hold of a nest. Its twin is cpuref/internal/physarum/drift.go.
#include "physarum/character.glsl"

// coasted is the share of an old velocity that inertia keeps, and the rest of a new one. It rounds toward the new.
int coasted(int old, int wanted, int inertia) {
	int kept = int(mulHigh(uint(abs(old - wanted)), uint(inertia) << 16));
	return old < wanted ? wanted - kept : wanted + kept;
}

// eddies sums a flow's ripples. Each slides at its own pace, so that the pattern changes and does not travel.
ivec2 eddies(int flow, Agent a) {
	ivec2 sum = ivec2(0), cell = a.place >> FRACTION;
	for (int i = 0; i < 6; i++) {
		ivec4 ripple = rich.flows[flow].ripples[i];
		int pace = rich.flows[flow].churn * (1 - 2 * (i & 1)) * (4 + i);
		int phase = (cell.x * ripple.x + cell.y * ripple.y + rich.flows[flow].salt * (2 * i + 1) + ((int(now.tick) * pace) << 13)) >> 16;
		sum += rounded(ivec3(sine(phase) * ripple.zw, 0), UNIT_FRACTION).xy;
	}
	return sum;
}

// current is a flow at an agent, before its speed and direction are applied. Its usual length is a unit.
ivec2 current(int flow, Agent a) {
	if (flowIs(flow, WIND)) return ivec2(UNIT, 0);
	if (flowIs(flow, NOISE)) return eddies(flow, a);
	ivec3 outward = ivec3(0);
	if (flowIs(flow, VORTEX)) outward = awayFrom(rich.flows[flow].centre, a);
	if (flowIs(flow, CONTOURS)) {
		Area area = rich.flows[flow].area;
		ivec2 cell = a.place >> FRACTION, reach = ivec2(rich.flows[flow].reach, 0);
		outward.x = (levelOf(area, cell - reach) - levelOf(area, cell + reach)) * (UNIT / 16);
		outward.y = (levelOf(area, cell - reach.yx) - levelOf(area, cell + reach.yx)) * (UNIT / 16);
	}
	return limited(ivec3(-outward.y, outward.x, 0), UNIT).xy;
}

// carried is how far the flows and the waves take an agent.
ivec2 carried(Agent a) {
	ivec3 sum = ivec3(0);
	for (int i = 0; i < FLOWS; i++) {
		Area area = rich.flows[i].area;
		int level = flowIs(i, CONTOURS) ? 255 : levelOf(area, a.place >> FRACTION);
		ivec2 u = current(i, a), push = rich.flows[i].push;
		ivec3 turned = rounded(ivec3(u.x * push.x - u.y * push.y, u.x * push.y + u.y * push.x, 0), UNIT_FRACTION);
		sum += rounded(turned * weightOf(area, level, a.species), 8);
	}
	for (int i = 0; i < WAVES; i++) {
		ivec4 wave = now.waves[i];
		ivec3 outward = awayFrom(wave.xy, a);
		sum += resized(outward, max(wave.w - (abs(lengthOf(outward) - wave.z) >> 3), 0));
	}
	return sum.xy;
}

// heldBack reports whether its nest stops an agent.
bool heldBack(Agent from, Agent to, Slime kind) { return held(from.id, kind, nestAt(from.place >> FRACTION), nestAt(to.place >> FRACTION)); }

// richStep is the whole of the rich rule for one agent. One that does not arrive where it was going loses its velocity.
Agent richStep(Agent a, inout ivec2 velocity) {
	Slime kind = kindOf(a.species);
	Character c = characterOf(a);
	kind.rule = c.rule;
	kind.jitter = c.jitter;
	Motion m = respond(a, c);
	Scents scents = scentsAt(kind, sensors(a, m));
	a.heading += rotate(a, kind, m, scents);
	if (starves(kind, max(scents.front, max(scents.left, scents.right)))) kind.respawn = 1u << 31;
	ivec2 wanted = polar(a.heading, m.speed);
	velocity = ivec2(coasted(velocity.x, wanted.x, c.inertia), coasted(velocity.y, wanted.y, c.inertia));
	ivec2 move = velocity + carried(a);
	Agent to = advance(a, kind, move, reborn(a, kind));
	bool arrived = !to.stopped && to.place == intoWorld(a.place + move, SIZE << FRACTION);
	if (HOLDS && heldBack(a, to, kind) && arrived) {
		to = blocked(a);
		arrived = false;
	}
	if (!arrived) velocity = ivec2(0);
	return to;
}
