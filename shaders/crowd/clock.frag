// Sets the time and the count from an atlas of "0123456789:. inside".
#include "crowd/clock.glsl"

READ(uint, tally)

layout(location = 0) in vec2 within;
layout(location = 0) out vec4 colour;

const int COLON = 10, POINT = 11, SPACE = 12;

// digit is one digit of a number, counted from the right, or a space in place of a leading zero.
int digit(uint number, int place) {
	for (int i = 0; i < place; i++) number /= 10u;
	return number == 0u && place > 0 ? SPACE : int(number % 10u);
}

int glyphAt(int i) {
	uint tenths = stage.tick / 10u;
	if (i < 3) return digit(tenths / 600u, 2 - i);
	if (i < 8) return i == 3 ? COLON : i == 6 ? POINT : digit(1000u + tenths % 600u, i == 7 ? 0 : 6 - i);
	if (i < 16) return digit(load(tally, 0), 15 - i);
	return i < 23 ? SPACE + i - 16 : SPACE;
}

void main() {
	ivec2 at = ivec2(within), size = glyphSize();
	vec4 ink = pixelOf(atlas, ivec2(glyphAt(at.x / size.x) * size.x + at.x % size.x, at.y));
	colour = ink + vec4(pow(picture.background, vec3(1.0 / 2.2)), 1) * 0.8 * (1.0 - ink.a);
}
