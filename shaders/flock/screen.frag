// Faint glass, which is brightest at the rim of its hole.
#include "flock/stage.glsl"

layout(location = 0) in vec2 fromHole;
layout(location = 0) out vec4 colour;

void main() {
	float beyond = length(fromHole) - 1.0, rim = exp(-25.0 * max(beyond, 0.0));
	colour = vec4(lightOf(picture.wall.rgb) * picture.scenery * (0.22 + 5.0 * rim) * clamp(beyond / fwidth(beyond) + 0.5, 0.0, 1.0), 0);
}
