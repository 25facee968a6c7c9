// Pushes each body out of every overlap that it has, all at once.
#include "lib/compute.glsl"
#include "flock/near.glsl"
#include "flock/store.glsl"
#include "strands/rule.glsl"

READ(uvec4, carried) // the bodies as they were sorted, before any push

void run(int i) {
	Boid body = loadBoid(sorted, i);
	ivec3 sum = ivec3(0), home = loadBoid(carried, i).place;
	int radius = strands[speciesOf(body)].radius;
	FOR_EACH_NEAR(near, home) sum += push(body, nextNear(near));
	if (sum != ivec3(0)) body.place = moved(body.place, limited(sum, radius), radius);
	storeBoid(i, body);
}
