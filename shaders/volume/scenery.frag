// Draws a coarse atlas of the ground: the wall in a slice and in the next, and then the food.
#include "lib/terrain.glsl"
#include "volume/cells.glsl"

void main() {
	ivec3 corner = texelHere(ivec2(gl_FragCoord.xy), COARSE) * 3;
	colour = vec4(0);
	for (int i = 0; i < 27; i++) {
		ivec3 cell = (corner + inCube(i, 3)) * STRIDE;
		vec4 here = unpackUnorm4x8(groundAt(placeOfCell(cell))), next = unpackUnorm4x8(groundAt(placeOfCell(cell + ivec3(0, 0, 3 * STRIDE))));
		colour += vec4(here.b, next.b, here.r, next.r) / 27.0;
	}
}
