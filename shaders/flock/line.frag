// A smooth line of light.
layout(location = 0) in vec3 light;
layout(location = 1) in vec2 across;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(light * clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0), 0); }
