// Swings every mass of every strand, from the head down. The head is sprung to its anchor beside the target, which is now.to.
#include "lib/compute.glsl"
#include "flock/store.glsl"
#include "strands/rule.glsl"

READ(uvec4, bodies)
UPDATE(uvec4, masses)

void run(int i) {
	Boid body = loadBoid(bodies, i);
	Strand kind = strands[speciesOf(body)];
	int rider = riderOf(body.id);
	ivec3 before = confined(now.to.xyz + anchorOf(body.id, kind.spread), kind.radius), place = ivec3(load(masses, massAt(body.id, 0)));
	for (int n = 0; n < MASSES; n++) {
		int at = massAt(body.id, n);
		ivec3 after = ivec3(load(masses, massAt(body.id, min(n + 1, MASSES - 1))));
		Mass m = swing(body, Mass(place, ivec3(load(masses, at + 1))), before, after);
		store(masses, at, uvec4(m.place, 0));
		store(masses, at + 1, uvec4(m.velocity, 0));
		if (n == rider) {
			body.place = m.place;
			body.velocity = m.velocity;
		}
		before = place;
		place = after;
	}
	storeBoid(i, body);
}
