// Marches a ray through the volume, which glows and absorbs. The fourth channel is how deep the ray can see, as a share of the world.
#include "volume/atlases.glsl"

TEXTURE(tints)
TEXTURE(scenery)

layout(location = 0) out vec4 colour;

const float STEP = 0.7 * float(STRIDE), FAINTEST = 0.006;

// span is the depths between which a ray is within the box.
vec2 span(vec3 way) {
	way = mix(way, vec3(1e-6), lessThan(abs(way), vec3(1e-6)));
	vec3 a = (stage.low - stage.eye) / way, b = (stage.high - stage.eye) / way;
	return vec2(brightest(min(a, b)), -brightest(-max(a, b)));
}

// edge is the light of the box's edges, at a depth where the ray crosses one of its sides.
vec3 edge(vec3 way, float depth) {
	vec3 place = stage.eye + way * depth, gaps = min(abs(place - stage.low), abs(place - stage.high));
	float second = gaps.x + gaps.y + gaps.z - brightest(gaps) + brightest(-gaps), width = max(picture.size.y / 900.0, 1.0);
	return mix(picture.wall.rgb, vec3(0.3), picture.paper) * stage.edges * clarity(depth) * clamp(1.0 - second * stage.focal / (1.5 * width * depth), 0.0, 1.0);
}

// glow is the light of the slime at a place, and how much it stops, each for one thickness.
vec4 glow(vec3 place, float root) {
	vec4 slime = rampOfRoot(root);
	if (SPECIES > 1) {
		vec3 at = onCoarse(place), next = onCoarse(place + vec3(0, 0, 3 * STRIDE));
		vec4 tint = mix(blendedPixelOf(tints, at.xy), blendedPixelOf(tints, next.xy), at.z);
		slime.rgb = brightest(slime.rgb) * tint.rgb / max(tint.a, 1e-4);
	}
	// The side of a vein that faces the lamp has less slime toward it.
	float facing = SHADED ? clamp((root - rootAt(place + stage.lamp * float(STRIDE))) / (root + 0.05), -0.5, 0.5) : 0.0;
	float stops = stage.opacity * slime.a;
	// Slime that is nearly solid shows only its skin, where the level is low. So what that scatters is made brighter.
	float solid = min(stage.opacity / 16.0, 1.0), scatters = max(1.0, 2.0 * solid * solid / max(brightest(slime.rgb), 1e-6));
	return vec4(slime.rgb * stage.glow * (1.0 + stops * scatters) * litBy(daylightAt(place) * exp(stage.shading * facing)), stops);
}

// ground is the light of walls, which are shown as glass, and of food.
vec3 ground(vec3 place) {
	vec3 at = onCoarse(place);
	vec4 pairs = blendedPixelOf(scenery, at.xy);
	vec2 there = mix(pairs.xz, pairs.yw, at.z);
	vec3 wall = mix(picture.wall.rgb, vec3(0.2), picture.paper), food = mix(picture.food.rgb, 1.0 - picture.food.rgb, picture.paper);
	return picture.scenery * (wall * there.x * (1.0 - there.x) + food * (0.01 * there.y + 0.3 * smoothstep(0.86, 0.97, there.y)));
}

void main() {
	vec3 way = vec3((gl_FragCoord.xy - 0.5 * picture.size) / stage.focal, 1) * mat3(stage.view), light = vec3(0);
	vec2 ends = span(way);
	uvec2 pixel = uvec2(gl_FragCoord.xy);
	// A whole number of steps fits the way, so a thin section has no holes.
	float first = max(ends.x, stage.slab.x), last = min(ends.y, stage.slab.y), stride = (last - first) / max(ceil((last - first) * length(way) / STEP), 1.0);
	float depth = first + abs(stride) * float((pixel.x * 3242174889u + pixel.y * 2447445414u) >> 24) / 256.0;
	float passes = 1.0, seen = 2.0, thicknesses = stride * length(way) / stage.thickness;
	while (stride > 1e-3 && depth < last && passes > 0.004) {
		// A software renderer fetches even for the lanes that skip a branch, but not for a loop that all have left.
		float root = rootAt(stage.eye + way * depth);
		while (!SCENERY && root < FAINTEST && depth + stride < last) {
			depth += stride;
			root = rootAt(stage.eye + way * depth);
		}
		vec3 place = stage.eye + way * depth;
		vec4 slime = root < FAINTEST ? vec4(0) : glow(place, root);
		float stopped = max(slime.a * thicknesses, 1e-3), kept = exp(-stopped);
		if (SCENERY) slime.rgb += ground(place);
		light += passes * clarity(depth) * slime.rgb * thicknesses * (1.0 - kept) / stopped;
		passes *= slime.a > 0.0 ? kept : 1.0;
		seen = min(seen, passes < 0.35 ? (depth - stage.near) / stage.depth : 2.0);
		depth += stride;
	}
	colour = vec4(light + (ends.x < ends.y ? edge(way, ends.x) + passes * edge(way, ends.y) : vec3(0)), seen);
}
