// Moves every person who is on the floor. It takes them in the grid's order, so that an invocation's neighbours are those of the next.
#include "lib/compute.glsl"
#include "crowd/store.glsl"
#include "crowd/rule.glsl"

void run(int i) {
	Boid body = loadBoid(sorted, i);
	Person p = loadPerson(int(body.id));
	if (body.kind != ABSENT) p = walk(body.id, p);
	storePerson(int(body.id), p);
}
