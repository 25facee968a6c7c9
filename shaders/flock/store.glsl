// The inverse of loadBoid.
#include "flock/world.glsl"

WRITE(uvec4, stored)

void storeBoid(int i, Boid b) {
	int third = DIMENSIONS == 3 ? b.place.z : (b.velocity.x & 0xffff) | (b.velocity.y << 16);
	store(stored, QUADS_EACH * i, uvec4((b.place.x << 8) | b.weight, b.place.y, third, b.id | (uint(b.kind) << 28)));
	if (DIMENSIONS == 3) store(stored, 2 * i + 1, uvec4(b.velocity, 0));
}
