// Spreads one person over a disc, in people to the square metre.
layout(location = 0) in vec2 within;
layout(location = 0) out vec4 colour;

void main() {
	const float REACH = 1.2;
	float bell = max(1.0 - dot(within, within), 0.0);
	colour = vec4(bell * bell * 3.0 / (3.1415927 * REACH * REACH));
}
