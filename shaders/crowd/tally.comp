// Counts the people who are still inside, on the device, so that the clock needs no read back.
#include "lib/compute.glsl"
#include "flock/world.glsl"

READ(uvec4, boids)
COUNT(uint, tally)

void run(int i) {
	if (loadBoid(boids, i).kind < ABSENT) addTo(tally, 0, 1u);
}
