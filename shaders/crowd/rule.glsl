// The rule of a person: the collision-free speed model. Its twin is cpuref/internal/crowd/rule.go.
#include "lib/inputs.glsl"
#include "crowd/floor.glsl"
#include "crowd/reach.glsl"

// SLACK is how far a body gives at a wall, and FAINTEST the weakest push that counts: a 256th of the way's pull.
const int PULL_FRACTION = 12, SLACK = METRE / 64, FAINTEST = 16;

// Self is a person, with all that follows from who and where they are.
struct Self {
	Person p;
	uint id;
	Walker kind;
	int radius, speed;
	// The costs are those of a route for bodies of up to a radius, which it fits.
	int firstCost, fits;
	Wall nearWall, otherWall;
	bool inWall;
};

// Contact is a neighbour. The gap is between the bodies, and touch between their middles when they touch.
struct Contact {
	uint id;
	ivec3 place, offset, way;
	int gap, touch, goal;
	uint left, toGo;
	bool matters;
};

// selfOf finds no walls for someone who has walked on through one, or beyond the world's edge.
Self selfOf(uint id, Person p) {
	Walker kind = walkers[p.species];
	int radius = radiusOf(id, p.species);
	ivec3 at = p.place + p.beyond;
	bool hasWalls = p.stage == INSIDE || (at == confined(at) && !blocks(p.place.xy, p.beyond.xy, TERRAIN_FRACTION));
	uvec2 words = load(wallOffsets, cellUnder(confined(at))) * uint(hasWalls);
	return Self(p, id, kind, radius, speedOf(id, p), bySize(kind, radius, kind.routes) * CELLS, bySize(kind, radius, kind.fits),
		wallAt(at, words.x), wallAt(at, words.y), isWall(groundAt(p.place.xy >> TERRAIN_FRACTION)));
}

// onRoute is the place whose route a person follows. It is farther from the walls than they are, if they are nearer than the route goes.
ivec3 onRoute(Self me) {
	if (load(costs, me.firstCost + cellUnder(me.p.place)) != UNREACHABLE) return me.p.place;
	return confined(me.p.place - rounded(me.nearWall.toward * max(me.fits - me.nearWall.distance, 0), UNIT_FRACTION) -
		rounded(me.otherWall.toward * max(me.fits - me.otherWall.distance, 0), UNIT_FRACTION));
}

// wayOut is the direction of the route at a place. Off it, people step away from a wall that they overlap, or walk on through one that was painted over them.
ivec3 wayOut(Self me, ivec3 place) {
	ivec3 way = descent(me.firstCost, place);
	if (way != ivec3(0)) return way;
	if (me.nearWall.distance < me.fits) return -me.nearWall.toward;
	return me.inWall ? me.p.way : ivec3(0);
}

bool inReach(ivec3 offset) {
	ivec3 coarse = rounded(offset, grid.shift);
	return peak(coarse) < (1 << 14) && dotOf(coarse, coarse) < reach2;
}

// meet measures a neighbour, who matters only if near enough. One who has left matters only to those who go the same way.
// One whom a queue has carried onto its exit, and who may not use it, lets that queue by: they could never push back through it.
Contact meet(Self me, Boid body) {
	Person other = personOf(uvec4(0), load(people, 2 * int(body.id) + 1));
	ivec3 offset = body.place - me.p.place;
	int goal = walkers[speciesOf(body)].goal;
	bool matters = body.id != me.id && inReach(offset) && !(other.toGo == STRANDED && goal != me.kind.goal);
	offset += other.beyond - me.p.beyond;
	if ((other.left | me.p.left) != 0u) matters = matters && dotOf(me.p.way, other.way) > 0 && inReach(offset);
	ivec3 coarse = rounded(offset, grid.shift);
	int touch = me.radius + radiusOf(body.id, speciesOf(body));
	if (offset == ivec3(0)) offset = apart(now.key, me.id, body.id);
	return Contact(body.id, body.place, offset, other.way, (root(matters ? dotOf(coarse, coarse) : 0) << grid.shift) - touch, touch, goal, other.left, other.toGo, matters);
}

// hidden reports whether a wall is between a person and a neighbour. None can be if the neighbour is well short of the nearest.
bool hidden(Self me, Contact other) {
	return other.gap + other.touch >= me.nearWall.distance - (3 << TERRAIN_FRACTION) && !me.inWall && meetsWall(me.p.place.xy, (other.place - me.p.place).xy, TERRAIN_FRACTION);
}

// follows reports whether a person waits for a neighbour. One who has left waits only for those who left earlier.
bool follows(Self me, uint left) { return me.p.left == 0u || (left != 0u && left < me.p.left); }

// goesFirst reports whether a neighbour must give way, having farther to go. All give way to one who left before them.
// Without that, two who come to a door together can hold each other back for ever, and a crowd presses itself into an arch.
bool goesFirst(Self me, Contact other) {
	if ((me.p.left | other.left) != 0u) return !follows(me, other.left);
	return me.kind.fidget > 0u && (me.p.toGo < other.toGo || (me.p.toGo == other.toGo && me.id < other.id));
}

// repulsion is strength × 2^(−gap × falloff), up to 32. The power of the fraction is a quadratic, within 0.3%.
int repulsion(int strength, int falloff, int gap) {
	int exponent = clamp(mulHighSigned(min(gap, 1 << 18) * 2048, falloff << 11), -3 * 1024, 20 * 1024), fraction = exponent & 1023;
	int power = 1024 - ((fraction * (688 - ((fraction * 176) >> 10))) >> 10);
	return min((strength * power) >> (10 + (exponent >> 10)), (1 << 17) - 1);
}

// aside takes from a push the part that is against a way.
ivec3 aside(ivec3 push, ivec3 way) {
	way = rounded(way, 4);
	return push - rounded(way * min(rounded(dotOf(push, way), 10), 0), 10);
}

// fromWalls is the push of the walls on two sides. Between two it is eased, or a step would overshoot the middle.
ivec3 fromWalls(Self me) {
	int near = me.nearWall.distance < SIGHT ? repulsion(me.kind.wallStrength, me.kind.wallFalloff, me.nearWall.distance - me.radius) : 0;
	int other = me.otherWall.distance < SIGHT ? repulsion(me.kind.wallStrength, me.kind.wallFalloff, me.otherWall.distance - me.radius) : 0;
	int easing = 256 + (((min(near, other) >> 4) * ((me.speed * me.kind.wallFalloff) >> 12)) >> 7);
	return aside(-resized(me.nearWall.toward, quotient(near << 8, easing)) - resized(me.otherWall.toward, quotient(other << 8, easing)), me.p.way);
}

// opposes reports whether a neighbour stands waiting, or goes nearly the opposite way to other exits.
// Two who meet at one door must take turns, and not pass.
bool opposes(Self me, Contact other) {
	return me.kind.fidget > 0u && ((other.toGo | other.left) == 0u || (other.goal != me.kind.goal && dotOf(me.p.way, other.way) < -UNIT * UNIT / 2));
}

// sidestep is the push out of the path of someone who opposes. It grows as they near, and so lanes form.
// It fades where the walls leave no room to pass.
ivec3 sidestep(Self me, Contact other) {
	ivec3 way = rounded(me.p.way, 2);
	if (dotOf(other.offset, way) <= 0) return ivec3(0);
	int path = (other.touch * 3) >> 1, across = rounded(other.offset.x * way.y - other.offset.y * way.x, 12);
	int headOn = quotient(max(path - abs(across), 0) << 8, path), near = min(quotient(max(METRE - other.gap, 0), 40), 256);
	int room = clamp((me.nearWall.distance + me.otherWall.distance - 2 * other.touch) >> 5, 0, 256);
	return rounded(ivec3(-way.y, way.x, 0) * (((headOn * near * room) >> 9) * ((across >> 31) | 1)), 12);
}

// pullOn is the way out, turned aside by the walls, and by the neighbours on this side of them.
// One who must give way pushes half as hard, and never backward. One who has no way out only makes room for those who have.
// Where a route bends, walls and sidesteps could send someone to and fro for ever. So they do not turn about anyone who has few neighbours,
// nor anyone at all in one spell of every eight.
ivec3 pullOn(Self me) {
	bool hasWay = me.p.way != ivec3(0);
	ivec3 sum = rounded(me.p.way, UNIT_FRACTION - PULL_FRACTION), steering = fromWalls(me);
	int count = 0;
	FOR_EACH_MET(near, Looker(me.p.place, me.p.beyond, ivec3(0), me.radius)) {
		Contact other = meet(me, nextMet(near));
		count += int(other.matters);
		if (!other.matters || (!hasWay && other.toGo == 0u)) continue;
		int strength = repulsion(me.kind.strength, me.kind.falloff, other.gap);
		ivec3 push = strength >= FAINTEST ? -resized(other.offset, strength) : ivec3(0);
		if (goesFirst(me, other)) push = rounded(aside(push, me.p.way), 1);
		ivec3 step = opposes(me, other) ? sidestep(me, other) : ivec3(0);
		if ((push | step) != ivec3(0) && !hidden(me, other)) {
			sum += push;
			steering += step;
		}
	}
	ivec3 steered = sum + steering;
	bool mayTurn = count > 3 && (((now.tick >> 7) + me.id) & 7u) != 0u;
	return hasWay && (mayTurn || dotOf(rounded(steered, 4), me.p.velocity) >= 0) ? steered : sum;
}

// paceOf is the free gap to the nearest person in the way, over the time gap, up to the desired speed.
int paceOf(Self me, ivec3 heading) {
	ivec3 ahead = rounded(heading, 2);
	int gap = me.speed * me.kind.timeGap;
	FOR_EACH_MET(near, Looker(me.p.place, me.p.beyond, ahead, me.radius)) {
		Contact other = meet(me, nextMet(near));
		int across = other.offset.x * ahead.y - other.offset.y * ahead.x;
		bool inTheWay = dotOf(other.offset, ahead) > 0 && abs(across) < (other.touch << 12);
		if (other.matters && other.gap < gap && inTheWay && follows(me, other.left) && !hidden(me, other)) gap = other.gap;
	}
	return quotient(max(gap, 0) + (me.kind.timeGap >> 1), me.kind.timeGap);
}

// excess is how far a move would take a body into a wall.
int excess(Self me, Wall wall, ivec3 move) {
	return max(rounded(dotOf(move, wall.toward), UNIT_FRACTION) - max(wall.distance - me.radius + SLACK, 0), 0);
}

// allowed is the hard constraint: a move that would take the body into a wall slides along it, or is not made.
ivec3 allowed(Self me, ivec3 move) {
	move -= rounded(me.nearWall.toward * excess(me, me.nearWall, move), UNIT_FRACTION);
	move -= rounded(me.otherWall.toward * excess(me, me.otherWall, move), UNIT_FRACTION);
	move = confined(me.p.place + move) - me.p.place;
	return excess(me, me.nearWall, move) > 2 || blocks(me.p.place.xy, move.xy, TERRAIN_FRACTION) ? ivec3(0) : move;
}

// headingOf is where a person means to go, and in w how fast at most.
// One whose pulls nearly cancel slows down, or they would shiver from one heading to its opposite.
ivec4 headingOf(Self me) {
	if (me.p.velocity == ivec3(0) && me.p.way != ivec3(0) && chance(random(now.key, me.id, FOR_TURNING), me.kind.fidget)) {
		return ivec4(direction(int(random(now.key, me.id, FOR_BLOCKED))), 0, me.speed);
	}
	ivec3 pull = pullOn(me);
	return ivec4(resized(pull, UNIT), (me.speed * min(lengthOf(pull), 1 << 11)) >> 11);
}

// walk gives a person who is on the floor a heading, then the speed that the gap ahead allows, and moves them.
Person walk(uint id, Person p) {
	Self me = selfOf(id, p);
	ivec3 place = onRoute(me);
	if (p.stage == INSIDE) p.way = wayOut(me, place);
	me.p.way = p.way;
	ivec3 move = ivec3(0);
	p.toGo = 0u;
	if (int(now.tick - p.entered) >= valueOf(me.kind.delay, random(salt, id, FOR_RESPAWNING))) {
		ivec4 heading = headingOf(me);
		move = rounded(heading.xyz * min(paceOf(me, heading.xyz), heading.w), UNIT_FRACTION);
		p.toGo = load(costs, me.firstCost + cellUnder(place)) * uint(p.way != ivec3(0));
		if (isExit(groundAt(p.place.xy >> TERRAIN_FRACTION))) p.toGo = min(p.toGo, STRANDED); // another species'
	}
	if (p.stage == LEAVING) {
		p.velocity = move;
		p.beyond += move;
		if (lengthOf(p.beyond) >= FOLLOWED || now.tick - p.left >= uint(FOLLOWED_STEPS)) p.stage = GONE;
		return p;
	}
	p.velocity = allowed(me, move);
	p.place += p.velocity;
	if (isExit(groundOf(p.species, p.place))) {
		p.stage = LEAVING;
		p.left = now.tick + 1u;
	}
	return p;
}
