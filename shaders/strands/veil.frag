// Threads of light, each of its own length and brightness. Where they crowd too close to tell apart, their light adds up.
#include "flock/stage.glsl"

layout(location = 0) in vec3 light;
layout(location = 1) in vec3 weave;
layout(location = 0) out vec4 colour;

void main() {
	const float THREADS = 80.0; // to a sheet
	float thread = weave.x * THREADS, apart = abs(weave.z) / THREADS, width = picture.size.y / 900.0 * stage.fineness, drawn = max(width, 1.0);
	vec2 own = fract(floor(thread) * vec2(0.7548777, 0.5698403));
	float run = clamp((weave.y - 0.15 * own.x) / (1.0 - 0.15 * (own.x + own.y)), 0.0, 1.0);
	float line = clamp(0.5 * drawn + 0.5 - abs(fract(thread) - 0.5) * apart, 0.0, 1.0) * width / drawn;
	float one = (1.6 + 7.2 * own.x * own.y) * run * (1.0 - run) * line;
	float arch = 4.0 * weave.y * (1.0 - weave.y), many = 0.8 * smoothstep(0.0, 0.6, arch) * arch * width / (apart + 0.08 * width);
	// A sheet ends at its strands, and where it turns away, as brightly as can be. Its last pixel must be smoothed.
	float toEnd = abs(weave.z) * min(0.5 - abs(fract(weave.x) - 0.5), 0.5 / (fwidth(weave.z) + 1e-6));
	colour = vec4(light * mix(many, one, smoothstep(1.0, 2.0, apart / drawn)) * min(toEnd, 1.0), 0);
}
