// The rule of the slime mould: how an agent senses, turns and moves. Its twin is cpuref/internal/physarum/rule.go.
#include "physarum/surroundings.glsl"

// Sensors are the cells under an agent's three sensors, and Scents what they read.
struct Sensors { ivec2 left, front, right; };
struct Scents { int left, front, right; };

// cellAt is the cell at an offset from an agent. The offset is a sensor's distance times
// a unit vector, so it has more fractional bits than a position does.
ivec2 cellAt(Agent a, ivec2 offset) {
	const int EXTRA_BITS = SENSOR_FRACTION + UNIT_FRACTION - FRACTION;
	return intoWorld((a.place + (offset >> EXTRA_BITS)) >> FRACTION, SIZE);
}

// sensors places one sensor straight ahead, and one to each side.
Sensors sensors(Agent a, Motion m) {
	ivec2 ahead = direction(a.heading), along = ahead * m.along, across = ivec2(-ahead.y, ahead.x) * m.across;
	return Sensors(cellAt(a, along - across), cellAt(a, ahead * m.front), cellAt(a, along + across));
}

// scentsAt reads the three sensors.
Scents scentsAt(Slime kind, Sensors at) { return Scents(scentAt(kind, at.left), scentAt(kind, at.front), scentAt(kind, at.right)); }

// rotate returns the angle that the agent turns by. Left is negative.
int rotate(Agent a, Slime kind, Motion m, Scents s) {
	uint dice = random(now.key, a.id, FOR_TURNING);
	int angle = s.left > s.right ? -m.turnAngle : m.turnAngle;
	if (kind.rule == STRONGEST) {
		if (s.left == s.right) angle = spread(dice, abs(m.turnAngle));
		if (s.front >= max(s.left, s.right)) angle = 0;
	} else if (kind.rule == JONES) {
		if (s.left == s.right || s.front > max(s.left, s.right)) angle = 0;
		if (s.front < min(s.left, s.right)) angle = (dice >> 31) == 0u ? m.turnAngle : -m.turnAngle;
	} else if (SAMPLES && kind.rule == SAMPLER) {
		bool left = (dice >> 31) != 0u;
		angle = prefers(a.id, kind, s.front, left ? s.left : s.right) ? (left ? -m.turnAngle : m.turnAngle) : 0;
	} else {
		angle = 0;
	}
	if (kind.jitter > 0) angle += spread(random(now.key, a.id, FOR_JITTER), kind.jitter);
	return angle;
}

// confine wraps an agent round the torus, or puts it in the middle of the edge cell and mirrors its heading.
Agent confine(Agent a) {
	const int CELL = 1 << FRACTION;
	ivec2 place = intoWorld(a.place, SIZE << FRACTION), middle = (place & ~(CELL - 1)) + CELL / 2; // of its cell
	if (BOUNCE && place.x != a.place.x) {
		place.x = middle.x;
		a.heading = HALF_TURN - a.heading;
	}
	if (BOUNCE && place.y != a.place.y) {
		place.y = middle.y;
		a.heading = -a.heading;
	}
	a.place = place;
	return a;
}

// advance moves the agent, unless a wall blocks it. One that respawns, or that the pointer pours onto its stroke, jumps instead.
// A jump passes over walls, as does a leap of 128 cells or more.
Agent advance(Agent a, Slime kind, ivec2 move, Agent birth) {
	Agent to = a;
	bool jumps = true;
	if (pours(a.id)) {
		poured(a.id, to.place, to.heading);
	} else if (respawns(a.id, kind)) {
		to = birth;
	} else {
		to.place += move;
		jumps = LEAPS && max(abs(move.x), abs(move.y)) >= 128 << FRACTION;
	}
	to = confine(to);
	if (BOUNCE) move = to.place - a.place;
	bool walled = jumps ? isWall(groundAt(to.place >> FRACTION)) : blocks(a.place, move, FRACTION);
	return walled ? blocked(a) : to;
}
