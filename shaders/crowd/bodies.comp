// Writes what the grid knows of people: where those on the floor are and, in place of a velocity, how far they have walked on.
#include "lib/compute.glsl"
#include "crowd/person.glsl"
#include "flock/store.glsl"

void run(int id) {
	Person p = loadPerson(id);
	storeBoid(id, Boid(p.place, p.beyond, uint(id), p.stage == AWAITED || p.stage == GONE ? ABSENT : p.species, 0));
}
