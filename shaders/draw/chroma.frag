// The U and V of squares of four pixels: both of two squares if they are INTERLEAVED, or else one of four, with all the rows of U first.
#include "draw/yuv.glsl"

const ivec3 U = ivec3(-6596, -22188, 28784), V = ivec3(28784, -26145, -2639);

ivec3 square(int x, int y) {
	ivec2 at = 2 * ivec2(x, y);
	return levels(at) + levels(at + ivec2(1, 0)) + levels(at + ivec2(0, 1)) + levels(at + 1);
}

int chroma(ivec3 sum, ivec3 weights) { return (weighed(sum, weights) + (128 << 18) + (1 << 17)) >> 18; }

void main() {
	ivec2 at = ivec2(gl_FragCoord.xy);
	if (INTERLEAVED) {
		ivec3 left = square(2 * at.x, at.y), right = square(2 * at.x + 1, at.y);
		bytes = vec4(chroma(left, U), chroma(left, V), chroma(right, U), chroma(right, V)) / 255.0;
	} else {
		int rows = (sizeOfTexture(source).y + 1) / 2, x = 4 * at.x, y = at.y < rows ? at.y : at.y - rows;
		ivec3 w = at.y < rows ? U : V;
		bytes = vec4(chroma(square(x, y), w), chroma(square(x + 1, y), w), chroma(square(x + 2, y), w), chroma(square(x + 3, y), w)) / 255.0;
	}
}
