// The plain rule's response to the trail. Its twin is cpuref/internal/physarum/response.go.
// The includer defines responseAt.
#include "physarum/surroundings.glsl"

// motion looks up how the agent responds to its own species' trail under it.
// The sensitivity has 30 fractional bits, so the trail gains 2 before the product drops 32.
Motion motion(Agent a, Slime kind) {
	uint level = mulHigh(trailAt(a.species, cellOf(a)) << 2, kind.sensitivity);
	return responseAt(a.species, min(int(level), RESPONSE_LEVELS - 1));
}
