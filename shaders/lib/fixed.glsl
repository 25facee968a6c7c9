// The twin of package fixed.

const int FRACTION = 10; // of a position
const int TURN = 65536, HALF_TURN = 32768, QUARTER_TURN = 16384;

uint mulHigh(uint a, uint b) {
	uint high, low;
	umulExtended(a, b, high, low);
	return high;
}

// Mesa 22.3 gets mulHigh wrong for a constant 1. A constant that could be 1 goes through this, since 0 gives the same.
#define FACTOR(n) ((n) == 1u ? 0u : (n))

uvec3 mulHigh(uvec3 a, uvec3 b) {
	uvec3 high, low;
	umulExtended(a, b, high, low);
	return high;
}

uvec4 mulHigh(uvec4 a, uint b) {
	uvec4 high, low;
	umulExtended(a, uvec4(b), high, low);
	return high;
}

int mulHighSigned(int a, int b) {
	int high, low;
	imulExtended(a, b, high, low);
	return high;
}

// reciprocalOf is 2^32 / n, rounded up: what a mulHigh needs to divide by n.
uint reciprocalOf(uint n) { return 0xffffffffu / n + 1u; }

// hoisted is a number that is not negative, unchanged. Mesa moves the load of a uniform into the loop that uses it, but not a value made from one.
int hoisted(int n) { return abs(n); }

// wrap brings v into [0, size), from as far as 2^28 below it. GLSL leaves % on negative values undefined.
int wrap(int v, int size) {
	return int(uint(v + ((1 << 28) / size + 1) * size) % uint(size));
}

const int UNIT_FRACTION = 14;

// direction is the cosine and the sine of an angle, as units.
ivec2 direction(int angle) {
	ivec2 angles = ivec2(angle + QUARTER_TURN, angle);
	uvec2 folded = uvec2(QUARTER_TURN - abs((angles & (HALF_TURN - 1)) - QUARTER_TURN));
	uvec2 square = (folded * folded) >> 13;
	ivec2 unit = ivec2((folded * (102910u - ((square * (42058u - ((square * 4684u) >> 15))) >> 15))) >> 16);
	ivec2 sign = (angles << 16) >> 31;
	return (unit ^ sign) - sign;
}

int cosine(int angle) { return direction(angle).x; }
int sine(int angle) { return direction(angle).y; }

// shortPolar is the vector of an angle and a length under 2^17. It rounds halves away from zero.
ivec2 shortPolar(int angle, int length) {
	ivec2 product = direction(angle) * length;
	return (product + (1 << (UNIT_FRACTION - 1)) + (product >> 31)) >> UNIT_FRACTION;
}

// polar is shortPolar for any length.
ivec2 polar(int angle, int length) {
	return direction(angle) * (length >> UNIT_FRACTION) + shortPolar(angle, length & ((1 << UNIT_FRACTION) - 1));
}

// quickLog2 is the binary logarithm of a positive whole number, with 16 fractional bits.
int quickLog2(uint n) {
	int top = findMSB(n);
	uint f = ((n << (31 - top)) >> 16) & 0x7fffu;
	return (top << 16) + int((f * (47144u - ((f * (22209u - ((f * (10524u - ((f * 2691u) >> 15))) >> 15))) >> 15))) >> 14);
}

// quickExp2 is 2 to the power of a logarithm's fraction, from 1 up to 2, with 15 fractional bits.
uint quickExp2(int log) {
	uint f = uint(log & 0xffff) >> 1;
	return (1u << 15) + ((f * (22803u + ((f * (7368u + ((f * 2597u) >> 15))) >> 15))) >> 15);
}

uint hash(uint x) {
	x = (x ^ (x >> 16)) * 0x7feb352du;
	x = (x ^ (x >> 15)) * 0x846ca68bu;
	return x ^ (x >> 16);
}

// The purposes for which an agent draws a random number.
const uint FOR_TURNING = 0u, FOR_JITTER = 1u, FOR_RESPAWNING = 2u, FOR_POURING = 3u, FOR_PLACE = 4u,
	FOR_SPREAD = 5u, FOR_BLOCKED = 6u, FOR_SAMPLING = 7u, FOR_HOLDING = 8u, FOR_LENGTH = 9u, FOR_CHOOSING = 10u,
	FOR_BIRTHPLACE = 11u, FOR_STARVING = 12u, FOR_DIVIDING = 13u, FOR_BOOSTING = 14u;

uint random(uint key, uint id, uint purpose) {
	return hash(((id * 0x9e3779b9u) ^ key) + purpose * 0x632be5abu);
}

int spread(uint dice, int most) { return int(mulHigh(dice, uint(2 * most + 1))) - most; }

bool chance(uint dice, uint share) { return (dice >> 1) < share; }
