// Finds where a ray meets a fish. It is drawn twice: the pixels that it fills hide what is behind, and then those of its FRINGE blend over it.
#include "flock/lamp.glsl"

layout(location = 0) in vec3 origin;
layout(location = 1) flat in vec4 rayAndBeat;
layout(location = 2) flat in vec4 rightAndPixels;
layout(location = 3) flat in vec4 albedoAndClear;
layout(location = 0) out vec4 colour;

// In these units the trunk is nearly a ball, with the nose at z = 1 and the root of the tail at z = −1.
const vec3 RADII = vec3(0.052, 0.1, 0.48), MIDDLE = vec3(0, 0, 0.11);

// girth is the square of the trunk's radius, and its slope.
vec2 girth(float z) {
	float front = 1.0 - z, back = z + 1.22;
	return 0.6 * vec2(front * back * back, back * (2.0 * front - back));
}

// silver is what scales mirror, by their normal as the eye sees it: bright water above, dark below, and most at a grazing angle.
float silver(vec3 normal) {
	float above = 2.0 * normal.z * normal.y, grazing = 1.0 - abs(normal.z);
	float mirrored = 0.14 + 1.1 * smoothstep(-0.1, 0.9, above) + 1.6 * grazing * grazing;
	return mirrored / (0.75 + 0.6 * mirrored); // much over 1, an edge would be too bright to smooth
}

// swayed follows the wave that runs down the body, as far as it shows across a ray.
// A ray along the fish would meet several crests, so there the wave dies down.
vec3 swayed(vec3 at, vec3 way) {
	float z = clamp(at.z, -1.5, 1.0), crosswise = min(2.0 * dot(rayAndBeat.xy, rayAndBeat.xy), 1.0);
	return at + crosswise * (0.2 + 0.2 * (1.0 - z) * (1.0 - z)) * wave(0.35 * z + rayAndBeat.w) * (vec3(1, 0, 0) - way * way.x);
}

// onTrunk is how many pixels inside the trunk's outline a place is, given the pixels to a radius.
float onTrunk(vec3 at, float wide) {
	vec2 trunk = girth(max(at.z, -1.1));
	float off = length(at.xy), radius = sqrt(max(trunk.x, 0.0));
	return min((trunk.x - off * off) / length(vec3((radius + off) / wide, trunk.y / (RADII.z * rightAndPixels.w), 1e-4)), 2.0 * radius * wide);
}

void main() {
	vec3 ray = rayAndBeat.xyz, right = rightAndPixels.xyz, way = normalize(ray / RADII), from = (origin - MIDDLE) / RADII;
	// The ray tells most about the belly where it is nearest to the middle, and about the tail where it is nearest to the spine.
	vec3 belly = swayed(from - way * dot(from, way), way), spine = swayed(from - way * dot(from.xy, way.xy) / (dot(way.xy, way.xy) + 1e-4), way);
	// Each outline is a distance in pixels, so a part that is thinner than a pixel is faint and does not flicker.
	float pixels = rightAndPixels.w, slant = length(ray.xy) + 1e-6, wide = pixels * length(RADII.xy * ray.yx) / slant + 1e-3, along = pixels * RADII.z * slant;
	float off = length(spine.xy), fin = 2.0 * (-0.9 - spine.z), toFork = (spine.z + 1.2 + 0.26 * min(off, 1.0)) * along;
	float toFin = (fin - off) / length(vec2(1.0 / wide, 2.0 / along));
	float trunk = min(onTrunk(belly, wide), (belly.z + 1.0) * RADII.z * pixels), tail = min(max(onTrunk(spine, wide), toFin), toFork);
	float cover = max(trunk, tail) + 0.5;
	if (FRINGE ? cover <= 0.0 || cover >= 1.0 : cover < 1.0) discard;

	vec3 at = trunk > min(tail, 0.0) ? belly : spine, skin = FRINGE ? at : at - way * sqrt(max(girth(at.z).x - dot(at.xy, at.xy), 0.0));
	vec3 outward = normalize(vec3(skin.xy, -0.5 * girth(skin.z).y) / RADII + 1e-6);
	outward = mix(outward, vec3(-0.6 * ray.x, 0.25 * skin.y, 0) - 0.4 * ray, 1.0 - smoothstep(-1.1, -0.85, at.z));
	if (!FRINGE) outward.z += 0.1 * outward.x * wave(0.35 * at.z + rayAndBeat.w + 0.25);
	vec3 normal = normalize(outward * mat3(right, cross(ray, right), ray));
	float eye = FRINGE ? 0.0 : clamp((0.013 - length((skin.yz - vec2(-0.12, 0.83)) * RADII.yz)) * pixels + 0.5, 0.0, min(1.0, pixels / 100.0));
	colour = vec4(lit(albedoAndClear.rgb * silver(normal), normal, FRINGE ? 0.0 : 0.3) * (1.0 - 0.95 * eye), 1) * albedoAndClear.w * min(cover, 1.0);
}
