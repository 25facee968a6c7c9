// Places a corner of a line's quad, which is a pixel wider than the line so that line.frag can smooth it.
#include "draw/quad.glsl"
#include "flock/stage.glsl"

layout(location = 0) out vec3 light;
layout(location = 1) out vec2 across; // the distance from the middle, and half the width, in pixels of the canvas

// line joins two projected places. A line that is thinner than a pixel is drawn a pixel wide, and fainter.
void line(vec4 from, vec4 to, vec2 widths, vec3 fromLight, vec3 toLight) {
	vec2 corner = quadCorner(), along = to.xy - from.xy;
	bool last = corner.x > 0.0;
	vec4 end = last ? to : from;
	float width = (last ? widths.y : widths.x) * stage.fineness, reach = 0.5 * max(width, 1.0) + 0.5;
	light = (last ? toLight : fromLight) * min(width, 1.0) * clarity(end.z);
	across = vec2(corner.y * reach, reach - 0.5);
	gl_Position = onCanvas(end.xy + vec2(-along.y, along.x) / max(length(along), 1e-6) * across.x / stage.fineness, end.z);
	if (min(from.z, to.z) < TOO_NEAR) gl_Position = NOWHERE;
}
