// The body of each strand, which points the way that it has been moving.
#include "flock/body.glsl"

READ(uvec4, facings)

ivec3 facingOf(Boid b) { return ivec3(load(facings, int(b.id))); }
