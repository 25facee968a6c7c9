// The buffers of every pass over the trail, which reads single cells or quads of four as it needs, and writes quads.
#include "lib/compute.glsl"
#include "lib/terrain.glsl"
#include "physarum/trail.glsl"

READ(uint, trail)
READ(uint, visits)
READ(uvec4, trailQuads)
READ(uvec4, visitQuads)
WRITE(uvec4, next)
