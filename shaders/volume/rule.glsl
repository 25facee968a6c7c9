// The rule of slime in 3D: how an agent senses, turns and moves. Its twin is cpuref/internal/volume/rule.go.
#include "volume/surroundings.glsl"

// Pair is two units, at right angles to each other and to a heading.
struct Pair { ivec3 first, second; };

// mixed is a × cos + b × sin of an angle.
ivec3 mixed(ivec3 a, ivec3 b, int angle) { return rounded(a * cosine(angle) + b * sine(angle), UNIT_FRACTION); }

// beside returns a pair that is turned by an azimuth round a heading. A random azimuth leaves no trace of
// the axes from which the pair is built, by the method of Duff and others (2017).
Pair beside(ivec3 h, int azimuth) {
	int sense = (h.z >> 31) | 1;
	ivec3 lean = rounded(h * inverseOf(UNIT + abs(h.z)), UNIT_FRACTION), products = rounded(lean.xxy * h.xyy, UNIT_FRACTION);
	ivec3 a = ivec3(UNIT - products.x, -products.y, -sense * h.x), b = ivec3(a.y, UNIT - products.z, -sense * h.y);
	return Pair(mixed(a, b, azimuth), mixed(a, b, azimuth + QUARTER_TURN));
}

// turned turns a heading toward a side. One step of Newton's method keeps it a unit.
ivec3 turned(ivec3 heading, ivec3 side, int angle) {
	ivec3 h = mixed(heading, side, angle);
	return rounded(h * rounded((3 << (2 * UNIT_FRACTION)) - dotOf(h, h), UNIT_FRACTION), UNIT_FRACTION + 1);
}

// cellAt is the cell at an offset from an agent. The offset is a sensor's distance times a unit.
ivec2 cellAt(Agent a, ivec3 offset) {
	const int EXTRA_BITS = SENSOR_FRACTION + UNIT_FRACTION - FRACTION;
	return stacked(intoWorld((a.place + (offset >> EXTRA_BITS)) >> FRACTION, SIZE));
}

// steer reads one sensor ahead and a ring of four round it, or one of that ring if the agent samples.
// It returns the new heading, and the best scent. The reads come together, so that they wait for memory together.
ivec4 steer(Agent a, Slime kind, Motion m) {
	Pair ring = beside(a.heading, int(random(now.key, a.id, FOR_TURNING)));
	bool samples = SAMPLES && kind.rule == SAMPLER;
	ivec3 along = a.heading * m.along, side = ring.first, sides[4] = ivec3[](ring.first, -ring.first, ring.second, -ring.second);
	ivec2 ahead = cellAt(a, a.heading * m.front), cells[4];
	for (int i = 0; i < 4; i++) cells[i] = cellAt(a, along + sides[i] * m.across);
	int front = scentAt(kind, ahead), best = scentAt(kind, cells[0]), worst = best;
	bool turns = samples && prefers(a.id, kind, front, best);
	if (!samples) {
		ivec3 others = ivec3(scentAt(kind, cells[1]), scentAt(kind, cells[2]), scentAt(kind, cells[3]));
		for (int i = 0; i < 3; i++) {
			if (others[i] > best) side = sides[i + 1];
			best = max(best, others[i]);
			worst = min(worst, others[i]);
		}
		turns = kind.rule != STRAIGHT && best > front;
	}
	if (kind.rule == JONES && front < worst) side = ring.first;
	ivec3 heading = turns ? turned(a.heading, side, m.turnAngle) : a.heading;
	if (kind.jitter > 0) {
		uint dice = random(now.key, a.id, FOR_JITTER);
		heading = turned(heading, beside(heading, int(dice)).first, spread(dice, kind.jitter));
	}
	return ivec4(heading, max(front, best));
}

// stride is a heading at any length.
ivec3 stride(ivec3 heading, int length) { return heading * (length >> UNIT_FRACTION) + rounded(heading * (length & (UNIT - 1)), UNIT_FRACTION); }

// poured puts an agent anywhere in the ball under the pointer, facing out. The largest of three even numbers is spread evenly over a ball.
Agent poured(Agent a) {
	uint dice = random(now.key, a.id, FOR_PLACE);
	a.heading = anyWay(random(now.key, a.id, FOR_SPREAD));
	a.place = now.to.xyz + stride(a.heading, int(mulHigh(max(dice, max(hash(dice), hash(~dice))), uint(now.radius))));
	return a;
}

// confine wraps an agent round the torus, or puts it in the middle of the edge cell and mirrors its heading.
Agent confine(Agent a) {
	const int CELL = 1 << FRACTION;
	ivec3 place = intoWorld(a.place, SIZE * CELL), bounced = BOUNCE ? ivec3(notEqual(place, a.place)) : ivec3(0);
	a.place = place + bounced * (CELL / 2 - (place & (CELL - 1)));
	a.heading *= 1 - 2 * bounced;
	return a;
}

// blocks reports whether a move meets a wall. It takes no diagonal past a wall's edge or corner. An agent that is in a wall is free to leave.
bool blocks(ivec3 place, ivec3 move) {
	ivec3 from = place >> FRACTION;
	if (!WALLS || isWall(from)) return false;
	int halvings = halvingsOf(move);
	bool met = false;
	for (int part = 1; part <= (1 << halvings) && !met; part++) {
		ivec3 to = (place + ((move * part) >> halvings)) >> FRACTION;
		for (int corner = 1; corner < 8; corner++) met = isWall(from + (to - from) * ((ivec3(corner) >> ivec3(0, 1, 2)) & 1)) || met;
		from = to;
	}
	return met;
}

// advance moves the agent, unless a wall or its nest stops it, and it then faces a random way. One that respawns, or that the pointer pours, jumps instead.
// A jump passes over walls, as does a leap of 128 cells or more.
Agent advance(Agent a, Slime kind, ivec3 move, bool reborn) {
	Agent to = a;
	bool walks = false, leaps = peak(move) >= 128 << FRACTION;
	if (pours(a.id)) {
		to = poured(a);
	} else if (reborn) {
		to = atBirthplace(a, kind, reborn);
	} else {
		to.place += move;
		walks = true;
	}
	to = confine(to);
	if (BOUNCE) move = to.place - a.place;
	bool stopped = walks && !leaps ? blocks(a.place, move) : isWall(to.place >> FRACTION);
	if (stopped || (HOLDS && walks && held(a.id, kind, nestUnder(a), nestUnder(to)))) {
		a.heading = anyWay(random(now.key, a.id, FOR_BLOCKED));
		a.stopped = true;
		return a;
	}
	return to;
}

// stepped is the whole rule for one agent.
Agent stepped(Agent a) {
	a.stopped = false;
	Slime kind = kindOf(a.species);
	Character c = characterOf(a, kind);
	uint felt = RESPONDS ? trailAt(a.species, indexOf(cellAt(a, a.heading * c.ahead + ivec3(0, c.down * UNIT, 0)))) : 0u;
	Motion m = respond(a.id, felt, c);
	ivec4 steered = steer(a, kind, m);
	a.heading = steered.xyz;
	return advance(a, kind, stride(a.heading, m.speed), starves(kind, steered.w) || respawns(a.id, kind));
}
