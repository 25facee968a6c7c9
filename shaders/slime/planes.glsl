// The buffers of every pass over the trail, which reads single cells or quads of four as it needs, and writes quads.
#include "lib/compute.glsl"
#include "lib/terrain.glsl"
#include "slime/trail.glsl"

READ(uint, trail)
READ(uint, visits)
READ(uvec4, trailQuads)
READ(uvec4, visitQuads)
WRITE(uvec4, next)

// narrowly is a blur of radius 1 along one axis.
uvec4 narrowly(uvec4 before, uvec4 middle, uvec4 after) {
	return BLUR == BOX ? mean(before + middle + after, 3u, reciprocalOf(3u)) : (before + 2u * middle + after + 2u) >> 2;
}

// padded has the padding after the last cell of a row stand in for that cell's neighbour, in four cells from a column on.
uvec4 padded(uvec4 cells, int x, uint neighbour) {
	return WIDTH == PITCH ? cells : cells + uvec4(greaterThanEqual(x + ivec4(0, 1, 2, 3), ivec4(WIDTH))) * (neighbour - cells);
}
