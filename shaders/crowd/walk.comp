// Moves every person who is still inside.
#include "lib/compute.glsl"
#include "flock/store.glsl"
#include "crowd/rule.glsl"

void run(int i) {
	Boid p = loadBoid(sorted, i);
	storeBoid(i, p.kind < ABSENT ? walk(p) : p);
}
