// Counts the people who are still inside, on the device, so that the clock needs no read back.
#include "lib/compute.glsl"
#include "flock/stage.glsl"

layout(std430, binding = 0) buffer Tally { uint tally; };

void run(int i) {
	if (fetchBoid(boids, i).kind < ABSENT) atomicAdd(tally, 1u);
}
