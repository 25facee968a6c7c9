// Sums over the points of a flock: its boids, or those masses of its strands that may carry a body. They are of integers, so in any order.
#include "flock/setting.glsl"

READ(uvec4, points)

#ifdef MASSES
const int POINTS = AGENTS * (3 * MASSES / 4);
vec3 pointAt(int i) { return inUnits(ivec3(load(points, 2 * (AGENTS * MASSES - 1 - i)))); }
#else
const int POINTS = AGENTS;
vec3 pointAt(int i) { return inUnits(loadBoid(points, i).place); }
#endif

// An invocation adds up a batch of numbers from 0 to 1, which then fit one word. A whole sum has two: the low and the high.
const int BATCH = 32;
const float WHOLE = float(1 << 26);

uvec3 counted(vec3 share, int point) { return point < POINTS ? uvec3(clamp(share, 0.0, 1.0) * WHOLE) : uvec3(0); }

#define addUp(name, at, sum) for (int axis = 0; axis < 3; axis++) \
	if (addTo(name, at + axis, sum[axis]) > ~sum[axis]) addTo(name, at + 4 + axis, 1u)

#define meanOf(name, at) ((vec4(load(name, at)) + 4294967296.0 * vec4(load(name, at + 1))).xyz / (WHOLE * float(POINTS)))
