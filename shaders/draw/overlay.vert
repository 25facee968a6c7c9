// Places an overlay.
#include "draw/overlay.glsl"
#include "draw/quad.glsl"

layout(location = 0) out vec2 within;

void main() {
	within = (0.5 + 0.5 * quadCorner()) * overlay.extent;
	vec2 at = (overlay.corner + within) / overlay.target * 2.0 - 1.0;
	gl_Position = vec4(at.x, overlay.bottomUp != 0.0 ? -at.y : at.y, 0, 1);
}
