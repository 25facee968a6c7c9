// A cone for each boid, which points along its velocity.
#include "flock/cone.glsl"

ivec3 facingOf(Boid b) { return b.velocity; }
