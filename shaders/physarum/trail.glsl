// The arithmetic of the trail, four cells at a time.
#include "physarum/world.glsl"

// deposited is the trail once its visits have left theirs.
uvec4 deposited(uvec4 trail, uvec4 visits, int kind) {
	return min(trail + min(visits, species[kind].mostVisits) * species[kind].deposit, cap);
}

// divide turns sums of n cells into their means, to the nearest.
uvec4 divide(uvec4 sums, uint n) { return mulHigh(sums + n / 2u, 0xffffffffu / n + 1u); }

#ifdef RADIUS
const uint WEIGHTS[] = uint[](WEIGHT_LIST, 0u, 0u, 0u);
uint weightAt(int distance) { return FACTOR(WEIGHTS[distance]); }
#else
uint weightAt(int distance) { return weights[distance / 4][distance % 4]; }
#endif

// weigh keeps six more fractional bits for the gaussian, so that the rounding of products stays out of their sum.
uvec4 weigh(uvec4 cells, int distance) { return mulHigh(cells << 6, weightAt(distance)); }
uint weigh(uint cell, int distance) { return mulHigh(cell << 6, weightAt(distance)); }
uvec4 weighed(uvec4 sums) { return sums + 32u >> 6; }

// decay rounds down, which lets a faint trail reach zero.
uvec4 decay(uvec4 trail) { return mulHigh(trail << 1, keep); }
