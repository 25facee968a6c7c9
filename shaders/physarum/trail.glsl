// The rule of the trail, for four cells at a time. Its twin is cpuref/internal/physarum/trail.go.
#include "physarum/world.glsl"

// deposited is the trail once its visits have left theirs.
uvec4 deposited(uvec4 trail, uvec4 visits, int plane) {
	return min(trail + min(visits, species[plane].mostVisits) * species[plane].deposit, cap);
}

// mean turns sums of n cells into their means, to the nearest. The reciprocal is 2^32 / n, rounded up.
uvec4 mean(uvec4 sums, uint n, uint reciprocal) { return mulHigh(sums + n / 2u, reciprocal); }

// weighed is a cell's share of a gaussian sum. It has six more fractional bits, which keep the rounding of products out of the sum.
uvec4 weighed(uvec4 cells, uint weight) { return mulHigh(cells << 6, weight); }

// weighedMean drops those bits again.
uvec4 weighedMean(uvec4 sums) { return (sums + 32u) >> 6; }

// decayed rounds down, which lets a faint trail reach zero.
uvec4 decayed(uvec4 trail) { return mulHigh(trail << 1, keep); }
