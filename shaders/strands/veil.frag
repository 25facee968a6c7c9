// Threads of light, each of its own length and brightness. Where they crowd too close to tell apart, their light adds up.
#include "flock/stage.glsl"

layout(location = 0) in vec3 light;
layout(location = 1) in vec4 weave;
layout(location = 0) out vec4 colour;

void main() {
	float apart = abs(weave.z), width = picture.size.y / 900.0 * stage.fineness, drawn = max(width, 1.0);
	vec2 own = fract(floor(weave.x) * vec2(0.7548777, 0.5698403));
	float run = clamp((weave.y - 0.15 * own.x) / (1.0 - 0.15 * (own.x + own.y)), 0.0, 1.0);
	float line = clamp(0.5 * drawn + 0.5 - abs(fract(weave.x) - 0.5) * apart, 0.0, 1.0) * width / drawn;
	float one = (0.4 + 1.8 * own.x * own.y) * run * (1.0 - run) * line;
	float middle = smoothstep(0.0, 0.6, 4.0 * weave.y * (1.0 - weave.y)), many = 0.8 * middle * weave.y * (1.0 - weave.y) * width / (apart + 0.08 * width);
	// A sheet ends at its strands, and where it turns away, as brightly as can be. Its last pixel must be smoothed.
	float toFold = 0.5 * apart / (length(vec2(dFdx(weave.z), dFdy(weave.z))) + 1e-6), toStrand = min(weave.w, 1.0 - weave.w) / (length(vec2(dFdx(weave.w), dFdy(weave.w))) + 1e-9);
	colour = vec4(4.0 * light * mix(many, one, smoothstep(1.0, 2.0, apart / drawn)) * clamp(min(toFold, toStrand), 0.0, 1.0), 0);
}
