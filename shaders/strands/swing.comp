// Moves every mass by its springs, the wind, the turbulence and its drag. The turn's place is the target.
#include "lib/compute.glsl"
#include "flock/store.glsl"
#include "strands/world.glsl"

layout(std430, binding = 1) buffer Masses { ivec4 masses[]; };
layout(binding = 3) uniform usamplerBuffer boids;

// anchorOf is a strand's own offset from the target, spread evenly through a ball.
ivec3 anchorOf(uint id, int radius) {
	uint dice = random(salt, id, FOR_PLACE);
	ivec3 way = resized(noiseOf(dice, UNIT, 3) + noiseOf(random(salt, id, FOR_SPREAD), UNIT, 3), UNIT);
	uint reach = max(hash(dice + 1u), max(hash(dice + 2u), hash(dice + 3u)));
	return rounded(way * (int(mulHigh(reach, uint(radius))) >> 8), UNIT_FRACTION - 8);
}

// spring is the stretch from one mass to another. Through a screen it runs by way of the hole, as a rope would.
ivec3 spring(ivec3 from, ivec3 to) {
	ivec3 stretch = to - from;
	for (int i = 0; i < SOLIDS * solidCount; i++) {
		Solid s = solids[i];
		if (s.kind == SCREEN && from.x < s.centre.x != to.x < s.centre.x) {
			ivec3 way = lengthOf(ivec3(0, s.centre.yz - from.yz)) > s.radius >> 1 ? s.centre - from : ivec3(to.x - from.x, 0, 0);
			stretch = resized(way, min(lengthOf(stretch), (1 << 17) - 1));
		}
	}
	return stretch;
}

ivec3 phases(Strand kind, ivec3 place) {
	return ivec3((uvec3(place >> 6) * uint(kind.waves) >> 8) + (turn.tick * uint(kind.flutter) >> 16));
}

// turbulence is a smooth flow that all strands share, and a wander of each strand's own.
ivec3 turbulence(Strand kind, ivec3 place, uint id) {
	ivec3 phase = phases(kind, place), own = phases(kind, place.yzx >> 1) + ivec3(uvec3(random(salt, id, FOR_JITTER)) >> uvec3(0, 8, 16));
	ivec2 x = direction(phase.x), y = direction(phase.y), z = direction(phase.z);
	ivec3 flow = ivec3(z.y + y.x, x.y + z.x, y.y + x.x), wander = ivec3(direction(own.x).y, direction(own.y).y, direction(own.z).y);
	return rounded((flow + 4 * wander) * kind.turbulence, UNIT_FRACTION + 2);
}

void run(int i) {
	Boid body = fetchBoid(boids, i);
	Strand kind = strands[speciesOf(body)];
	int rider = riderOf(body.id), maxSpeed = species[speciesOf(body)].maxSpeed;
	ivec3 before = confined(turn.to.xyz + anchorOf(body.id, kind.spread), kind.radius), place = masses[massAt(body.id, 0)].xyz;
	for (int mass = 0; mass < MASSES; mass++) {
		int at = massAt(body.id, mass);
		ivec3 after = masses[massAt(body.id, min(mass + 1, MASSES - 1))].xyz;
		ivec3 velocity = masses[at + 1].xyz + shareOf(spring(place, before) + spring(place, after), kind.stiffness);
		velocity += wind + turbulence(kind, place, body.id);
		// Drag rounds away from zero, so it always takes something, and a strand can come to rest.
		ivec3 to = moved(place, limited(velocity - shareOf(velocity, kind.drag), maxSpeed), kind.radius);
		masses[at].xyz = to;
		masses[at + 1].xyz = to - place;
		if (mass == rider) {
			body.place = to;
			body.velocity = to - place;
		}
		before = place;
		place = after;
	}
	storeBoid(i, body);
}
