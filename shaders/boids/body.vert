// A body for each boid, which points along its velocity.
#include "flock/body.glsl"

ivec3 facingOf(Boid b) { return b.velocity; }
