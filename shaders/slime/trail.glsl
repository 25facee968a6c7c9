// The rule of the trail, for four cells at a time. Its twin is cpuref/internal/slime/trail.go.
#include "slime/world.glsl"

// fed is one cell's trail once a crumb has left its share of the species' food.
uint fed(uint trail, uint share, int plane) { return min(trail + mulHigh(species[plane].feed << 1, share), cap); }

// deposited is the trail once its visits have left theirs.
uvec4 deposited(uvec4 trail, uvec4 visits, int plane) {
	return min(trail + min(visits, species[plane].mostVisits) * species[plane].deposit, cap);
}

// saturated is deposited for one cell, whose visits leave deposit × visits^power. That is at most 2,048 deposits.
uint saturated(uint trail, uint visits, int plane) {
	int log = min(int(mulHigh(uint(quickLog2(max(visits, 1u))) << 1, depositPower)), (11 << 16) - 1);
	uint shift = species[plane].depositShift, laid = mulHigh((species[plane].deposit >> shift) << 11, quickExp2(log) << 16) >> (10 - (log >> 16));
	return min(trail + min(visits, 1u) * (min(laid, (1u << 26) >> shift) << shift), cap);
}

// traced is the trace once its visits are counted in it.
uvec4 traced(uvec4 trace, uvec4 visits) { return min(trace + (min(visits, 0xffffu) << TRACE_FRACTION), TRACE_CAP); }

// mean turns sums of n cells into their means, to the nearest. The reciprocal is 2^32 / n, rounded up.
uvec4 mean(uvec4 sums, uint n, uint reciprocal) { return mulHigh(sums + n / 2u, reciprocal); }

// weighed is a cell's share of a gaussian sum. It has six more fractional bits, which keep the rounding of products out of the sum.
uvec4 weighed(uvec4 cells, uint weight) { return mulHigh(cells << 6, weight); }

// weighedMean drops those bits again.
uvec4 weighedMean(uvec4 sums) { return (sums + 32u) >> 6; }

// decayed rounds down, which lets a faint trail reach zero.
uvec4 decayed(uvec4 trail, uint share) { return mulHigh(trail << 1, share); }

// remembered moves means a fifth of the way to new values. A mean is kept as one more than it is, so that zero is none.
uvec4 remembered(uvec4 means, uvec4 values) {
	return mulHigh(4u * (means + uvec4(equal(means, uvec4(0))) * (values + 1u)) + values + 1u, reciprocalOf(5u));
}
