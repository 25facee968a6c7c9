// A smooth line of light.
in vec3 light;
in vec2 across;
out vec4 colour;

void main() { colour = vec4(light * clamp(across.y + 0.5 - abs(across.x), 0.0, 1.0), 0); }
