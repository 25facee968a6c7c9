// The arithmetic of the trail, four cells at a time.
#include "physarum/world.glsl"

// deposited is the trail once its visits have left theirs.
uvec4 deposited(uvec4 trail, uvec4 visits, int kind) {
	return min(trail + min(visits, species[kind].mostVisits) * species[kind].deposit, cap);
}

// divide turns sums of n cells into their means, to the nearest.
uvec4 divide(uvec4 sums, uint n) { return mulHigh(sums + n / 2u, 0xffffffffu / n + 1u); }

// decay rounds down, which lets a faint trail reach zero.
uvec4 decay(uvec4 trail) { return mulHigh(trail << 1, keep); }
