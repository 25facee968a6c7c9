// Steers and moves every boid.
#include "lib/compute.glsl"
#include "flock/store.glsl"
#include "flock/watch.glsl"
#include "boids/rule.glsl"

// The last team may be made up with the buffers' spare boids.
void run(int number) {
	Boid b[TEAM];
	Watcher team[TEAM];
	EACH_MEMBER(b[m] = loadBoid(sorted, TEAM * number + m); team[m] = watcherOf(b[m], b[m].place))
	watchAround(team);
	EACH_MEMBER(storeBoid(TEAM * number + m, fly(b[m], team[m].sums)))
}
