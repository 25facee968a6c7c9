// Gives each strand what happened to its body.
#define SHOVED true
#include "lib/compute.glsl"
#include "flock/store.glsl"
#include "flock/watch.glsl"
#include "strands/rule.glsl"

READ(uvec4, carried) // the bodies as they were sorted, before any push
WRITE(uvec4, masses)
UPDATE(uvec4, facings)

void run(int i) {
	Boid body = loadBoid(sorted, i);
	ivec3 home = loadBoid(carried, i).place;
	Watcher alone[] = Watcher[](watcherOf(body, home));
	watchAround(alone);
	body = feedBack(body, home, alone[0].sums);
	storeBoid(i, body);
	int at = massAt(body.id, riderOf(body.id)), id = int(body.id);
	store(masses, at, uvec4(body.place, 0));
	store(masses, at + 1, uvec4(body.velocity, 0));
	store(facings, id, uvec4(face(ivec3(load(facings, id)), body.velocity), 0));
}
