// Pushes each body out of half of every overlap that it has, all at once.
#include "lib/compute.glsl"
#include "flock/near.glsl"
#include "flock/store.glsl"
#include "strands/world.glsl"

layout(binding = 4) uniform usamplerBuffer carried; // the bodies as they were sorted

void run(int i) {
	Boid body = fetchBoid(boids, i);
	int radius = strands[speciesOf(body)].radius;
	ivec3 home = sliceOf(fetchBoid(carried, i).place), push = ivec3(0);
	for (int row = 0; row < ROWS; row++) {
		Run run = runOf(home, row);
		for (int j = run.first; j < run.end; j++) {
			Boid other = neighbour(run, j);
			ivec3 away = body.place - other.place;
			int touch = radius + (SPECIES == 1 ? radius : strands[speciesOf(other)].radius), distance2 = dotOf(away, away);
			if (other.id != body.id && peak(away) < touch && distance2 < touch * touch) {
				// A little more than half converges faster, and ends the overlap despite rounding.
				push += resized(distance2 == 0 ? apart(turn.key, other.id, body.id) : away, ((touch - root(distance2)) * 5 >> 3) + 2);
			}
		}
	}
	if (push != ivec3(0)) body.place = moved(body.place, limited(push, radius), radius);
	storeBoid(i, body);
}
