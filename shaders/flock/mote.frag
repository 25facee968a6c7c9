// A disc of light with a soft edge.
layout(location = 1) flat in vec4 lightAndRadius;
layout(location = 0) in vec2 within;
layout(location = 0) out vec4 colour;

void main() {
	float radius = lightAndRadius.w;
	colour = vec4(lightAndRadius.rgb * smoothstep(-0.5, 0.5 + 0.3 * radius, radius - length(within)), 0);
}
