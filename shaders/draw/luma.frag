// The Y of four pixels in a row.
#include "draw/yuv.glsl"

int luma(ivec2 at) { return (weighed(levels(at), ivec3(11966, 40254, 4064)) + (16 << 16) + (1 << 15)) >> 16; }

void main() {
	ivec2 at = ivec2(gl_FragCoord.xy) * ivec2(4, 1);
	bytes = vec4(luma(at), luma(at + ivec2(1, 0)), luma(at + ivec2(2, 0)), luma(at + ivec2(3, 0))) / 255.0;
}
