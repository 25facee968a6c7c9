// Places the clock.
#include "draw/quad.glsl"
#include "crowd/clock.glsl"

layout(location = 0) out vec2 within;

void main() {
	vec2 extent = vec2(glyphSize() * ivec2(CHARACTERS, 1));
	within = (0.5 + 0.5 * quadCorner()) * extent;
	gl_Position = onTarget(within + floor(vec2(0.5 * (picture.size.x - extent.x), 0.1 * extent.y)));
}
