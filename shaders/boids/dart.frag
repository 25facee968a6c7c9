// A smooth triangle with a notch in its tail.
layout(location = 1) flat in vec4 lightAndLength;
layout(location = 0) in vec2 within;
layout(location = 0) out vec4 colour;

void main() {
	vec2 p = vec2(within.x, abs(within.y));
	float side = dot(p - vec2(0.6 * lightAndLength.w, 0), normalize(vec2(0.27, 1)));
	float tail = dot(p + vec2(0.22 * lightAndLength.w, 0), normalize(vec2(-0.27, -0.18)));
	colour = vec4(lightAndLength.rgb * clamp(0.5 - side, 0.0, 1.0) * clamp(0.5 - tail, 0.0, 1.0), 0);
}
