// The inverse of fetchBoid.
#include "lib/compute.glsl"
#include "flock/world.glsl"

layout(std430, binding = 0) writeonly buffer Stored { Quad stored[]; };

void storeBoid(int i, Boid b) {
	if (!due) return;
	int third = DIMENSIONS == 3 ? b.place.z : b.velocity.x & 0xffff | b.velocity.y << 16;
	stored[TEXELS * i] = quadOf(uvec4(b.place.x << 8 | b.weight, b.place.y, third, b.id | uint(b.kind) << 28));
	if (DIMENSIONS == 3) stored[2 * i + 1] = quadOf(uvec4(b.velocity, 0));
}
