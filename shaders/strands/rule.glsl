// The rule of a strand and of its body. Its twin is cpuref/internal/strands/rule.go.
#include "flock/steering.glsl"
#include "strands/world.glsl"

// moved is where a move ends, inside the world and outside the solids.
ivec3 moved(ivec3 from, ivec3 move, int radius) {
	ivec3 to = confined(from + slide(from, move, radius), radius);
	return touches(to, radius) && !touches(from, radius) ? from : to;
}

// spring is the stretch from one mass to another. Through a screen it runs by way of the hole, as a rope would.
ivec3 spring(ivec3 from, ivec3 to) {
	ivec3 stretch = to - from;
	for (int i = 0; i < SOLID_COUNT; i++) {
		Solid s = solids[i];
		if (s.kind == SCREEN && (from.x < s.centre.x) != (to.x < s.centre.x)) {
			bool besideHole = lengthOf(ivec3(0, s.centre.yz - from.yz)) > (s.radius >> 1);
			stretch = resized(besideHole ? s.centre - from : ivec3(to.x - from.x, 0, 0), min(lengthOf(stretch), (1 << 17) - 1));
		}
	}
	return stretch;
}

// phases are the angles of the turbulence at a place, which drift with time.
ivec3 phases(Strand kind, ivec3 place) {
	return ivec3(((uvec3(place >> 6) * uint(kind.waves)) >> 8) + ((now.tick * uint(kind.flutter)) >> 16));
}

// turbulence is a smooth flow that all strands share, and a wander of each strand's own.
ivec3 turbulence(Strand kind, ivec3 place, uint id) {
	ivec3 phase = phases(kind, place);
	ivec3 own = phases(kind, place.yzx >> 1) + ivec3(uvec3(random(salt, id, FOR_JITTER)) >> uvec3(0, 8, 16));
	ivec3 flow = ivec3(sine(phase.z) + cosine(phase.y), sine(phase.x) + cosine(phase.z), sine(phase.y) + cosine(phase.x));
	ivec3 wander = ivec3(sine(own.x), sine(own.y), sine(own.z));
	return rounded((flow + 4 * wander) * kind.turbulence, UNIT_FRACTION + 2);
}

// swing moves a mass of a body's strand by the springs to its two neighbours, the wind, the turbulence and its drag.
Mass swing(Boid body, Mass m, ivec3 before, ivec3 after) {
	Strand kind = strands[speciesOf(body)];
	ivec3 velocity = m.velocity + shareOf(spring(m.place, before) + spring(m.place, after), kind.stiffness);
	velocity += wind + turbulence(kind, m.place, body.id);
	// Drag rounds away from zero, so it always takes something, and a strand can come to rest.
	velocity = limited(velocity - shareOf(velocity, kind.drag), species[speciesOf(body)].maxSpeed);
	ivec3 to = moved(m.place, velocity, kind.radius);
	return Mass(to, to - m.place);
}

// push is the way out of a little more than half of a body's overlap with another.
// That converges faster than half, and ends the overlap despite rounding.
ivec3 push(Boid body, Boid other) {
	ivec3 away = body.place - other.place;
	int touch = strands[speciesOf(body)].radius + strands[speciesOf(other)].radius, distance2 = dotOf(away, away);
	if (other.id == body.id || peak(away) >= touch || distance2 >= touch * touch) return ivec3(0);
	if (distance2 == 0) away = apart(now.key, other.id, body.id);
	return resized(away, (((touch - root(distance2)) * 5) >> 3) + 2);
}

// feedBack gives a body the velocity of the pushes that took it from where it was carried, and of the steering.
// As in position-based dynamics, that takes away the motion that caused an overlap, and adds none.
Boid feedBack(Boid body, ivec3 carried, Sums sums) {
	Flocker kind = species[speciesOf(body)];
	body.velocity = limited(body.velocity + body.place - carried + rounded(steering(body, kind, sums), WEIGHT_FRACTION), kind.maxSpeed);
	return body;
}

// face turns a cone by as much as it moves, so one that is nearly still does not flip.
ivec3 face(ivec3 facing, ivec3 velocity) { return resized(facing + 2 * velocity, UNIT); }
