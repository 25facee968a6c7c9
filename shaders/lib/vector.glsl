// The twin of fixed.Vector.
#include "lib/fixed.glsl"

const int UNIT = 1 << UNIT_FRACTION;

int dotOf(ivec3 a, ivec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

int peak(ivec3 v) { return max(abs(v.x), max(abs(v.y), abs(v.z))); }

// rounded divides by 2^shift. It rounds halves away from zero, so that no direction is favoured.
int rounded(int v, int shift) { return (v + (1 << (shift - 1)) + (v >> 31)) >> shift; }
ivec3 rounded(ivec3 v, int shift) { return (v + (1 << (shift - 1)) + (v >> 31)) >> shift; }

// shareOf is v × share, where the share has 16 fractional bits and is under 1. It rounds away from zero.
ivec3 shareOf(ivec3 v, int share) {
	ivec3 size = abs(v);
	return sign(v) * ((size >> 16) * share + ivec3((uvec3(size & 0xffff) * uint(share) + 0xffffu) >> 16));
}

// quotient is n / d for positive numbers whose quotient is at most 2^20. The float only estimates it,
// to within one on any driver, and the remainder makes it exact.
int quotient(int n, int d) {
	int estimate = int(float(n) / float(d)), remainder = n - estimate * d;
	return estimate + int(remainder >= d) + (remainder >> 31);
}

// inverseOf is 2^28 / d, for d from 2^8 to 2^23. With a numerator that is 4 ULP too large, and a division
// within GLSL's 2.5, the estimate is the quotient or one more. A GPU keeps the wider margin of two comparisons.
int inverseOf(int d) {
	if (SOFTWARE == 0) return quotient(1 << 28, d);
	int estimate = int(float((1 << 28) + 128) / float(d));
	return estimate + (((1 << 28) - estimate * d) >> 31);
}

// root is the square root of a number under 2^30, rounded down, and exact in the same way.
int root(int n) {
	int estimate = int(sqrt(float(n)));
	return estimate + int((estimate + 1) * (estimate + 1) <= n) - int(estimate * estimate > n);
}

// reduced scales v by 2^−shift so that its largest part has 14 bits, and its square fits.
// It returns the magnitudes of the parts, and their length rounded up.
ivec4 reduced(ivec3 v, out int shift) {
	shift = findMSB(peak(v)) - 13;
	ivec3 parts = (abs(v) >> max(shift, 0)) << max(-shift, 0);
	return ivec4(parts, root(max(dotOf(parts, parts), 1) - 1) + 1);
}

int lengthOf(ivec3 v) {
	int shift, length = reduced(v, shift).w;
	return (length << max(shift, 0)) >> max(-shift, 0);
}

ivec3 resized(ivec3 v, int to) {
	int shift;
	ivec4 parts = reduced(v, shift);
	return sign(v) * ivec3(quotient(parts.x * to, parts.w), quotient(parts.y * to, parts.w), quotient(parts.z * to, parts.w));
}

ivec3 limited(ivec3 v, int most) { return peak(v) <= most && dotOf(v, v) <= most * most ? v : resized(v, most); }

ivec3 noiseOf(uint dice, int most, int dimensions) {
	return ivec3(spread(dice, most), spread(hash(dice), most), dimensions == 3 ? spread(hash(~dice), most) : 0);
}

// anyWay is a unit whose direction is even over the sphere.
ivec3 anyWay(uint dice) {
	int z = spread(dice, UNIT);
	return ivec3(shortPolar(int(hash(dice)), root(UNIT * UNIT - z * z)), z);
}
