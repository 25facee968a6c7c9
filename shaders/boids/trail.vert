// A fading trail through the places that each boid remembers or, in a large flock, a straight streak.
#include "flock/line.glsl"
#include "flock/shadow.glsl"

READ(uvec4, trails)

const int SEGMENTS = REMEMBERED > 0 ? REMEMBERED : 1;

// past is the way from a boid to one of its earlier places, and how many steps ago that was.
vec4 past(Boid b, int back) {
	if (back == 0) return vec4(0);
	if (REMEMBERED == 0) return vec4(-8.0 * inUnits(b.velocity), 8);
	uint slot = (stage.tick / uint(TRAIL_STRIDE) + uint(SEGMENTS + 1 - back)) % uint(SEGMENTS);
	ivec3 place = ivec3(load(trails, int(slot * uint(AGENTS) + b.id)));
	return vec4(inUnits(offsetTo(b.place, place, 0)), int(stage.tick % uint(TRAIL_STRIDE)) + (back - 1) * TRAIL_STRIDE);
}

void main() {
	Boid b = loadBoid(boids, gl_VertexID / (6 * SEGMENTS));
	int kind = speciesOf(b), segment = gl_VertexID / 6 % SEGMENTS;
	vec3 place = nearestCopy(inUnits(b.place)), glow = 0.5 * stage.trails * lightOf(shaded(colourOf(kind, headingOf(b.velocity)), place));
	vec4 newer = past(b, segment), older = past(b, segment + 1), from = project(place + newer.xyz), to = project(place + older.xyz);
	vec2 left = max(1.0 - vec2(newer.w, older.w) / float(REMEMBERED > 0 ? (REMEMBERED - 1) * TRAIL_STRIDE : 8), 0.0);
	line(from, to, 0.14 * lengthOfKind(kind) * vec2(from.w, to.w) * left, glow * left.x * left.x, glow * left.y * left.y);
	// A boid that was poured has jumped, and left no trail between.
	bool jumped = distance(newer.xyz, older.xyz) > 12.0 * inUnits(ivec3(species[kind].maxSpeed)).x + 1.0;
	if (isDotted(kind) || jumped) gl_Position = NOWHERE;
}
