// Gives each strand what happened to its body. As in position-based dynamics, the correction
// joins the velocity too, which takes away the motion that caused the overlap and adds none.
#include "lib/compute.glsl"
#include "flock/steering.glsl"
#include "flock/store.glsl"
#include "strands/world.glsl"

layout(std430, binding = 1) writeonly buffer Masses { ivec4 masses[]; };
layout(std430, binding = 2) buffer Facings { ivec4 facings[]; };
layout(binding = 4) uniform usamplerBuffer carried; // the bodies as they were sorted

void run(int i) {
	Boid body = fetchBoid(boids, i);
	ivec3 from = fetchBoid(carried, i).place;
	Watcher team[] = Watcher[](watcherOf(body, sliceOf(from)));
	Sums sums[] = Sums[](firstSums(body, team[0].kind));
	watch(team, sums);
	body.velocity += body.place - from + rounded(steering(body, sums[0]), WEIGHT_FRACTION);
	body.velocity = limited(body.velocity, species[speciesOf(body)].maxSpeed);
	storeBoid(i, body);
	int at = massAt(body.id, riderOf(body.id));
	masses[at] = ivec4(body.place, 0);
	masses[at + 1] = ivec4(body.velocity, 0);
	// A cone turns by as much as it moves, so one that is nearly still does not flip.
	facings[body.id].xyz = resized(facings[body.id].xyz + 2 * body.velocity, UNIT);
}
