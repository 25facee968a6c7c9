// Counts the people who are inside, on the device, so that the clock needs no read back.
#include "lib/compute.glsl"
#include "crowd/person.glsl"

COUNT(uint, tally)

void run(int id) {
	if (loadPerson(id).stage == INSIDE) addTo(tally, 0, 1u);
}
