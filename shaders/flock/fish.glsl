// One quad round each fish, on which fish.frag draws it. A fish's own frame has x to its side, y down and z ahead, in its lengths.
#include "draw/quad.glsl"
#include "flock/stage.glsl"

layout(location = 0) out vec3 origin; // of the ray through this corner
layout(location = 1) flat out vec4 rayAndBeat;
layout(location = 2) flat out vec4 rightAndPixels; // the picture's right, and the pixels to a length
layout(location = 3) flat out vec4 albedoAndClear;

const int VERTICES = 6;
const uint BEATS = 8u; // the twin of draw.Beats

void body(uint id, vec3 place, vec3 ahead, float size, vec3 colour) {
	const float HALF = 0.6;
	vec4 at = project(place), nose = project(place + HALF * size * ahead);
	float pixels = max(size * at.w, 1e-3);
	vec3 seen = normalize(vec3((nose.xy - at.xy) / (HALF * pixels), (mat3(stage.view) * ahead).z) + 1e-5);
	if (length(seen.xy) < 0.02) seen = normalize(vec3(0.02, 1e-5, seen.z)); // a ray must not run straight down the spine
	// A fish keeps its back up, and must not flip as it dives.
	vec3 side = normalize(cross(mat3(stage.view) * vec3(1e-4, 1, 0), seen));
	mat3 own = transpose(mat3(side, cross(seen, side), seen));

	vec2 corner = quadCorner(), along = normalize(seen.xy), across = vec2(-along.y, along.x);
	float reach = HALF * length(seen.xy) + 0.13 * abs(seen.z), breadth = length((own * vec3(across, 0)).xy * vec2(0.13, 0.115));
	vec2 offset = corner.x * along * (reach * pixels + 0.7) + corner.y * across * (breadth * pixels + 0.7);
	origin = own * vec3(offset / pixels, 0);
	rayAndBeat = vec4(own[2], stage.beat + float(id % BEATS) / float(BEATS));
	rightAndPixels = vec4(own[0], pixels * stage.fineness);
	albedoAndClear = vec4(colour, clarity(at.z));
	float flank = at.z - 0.1 * size * shot.growth / stage.depth; // the quad lies on the near side, so that it hides what runs through the fish
	gl_Position = at.z < TOO_NEAR ? NOWHERE : onCanvas(at.xy + offset, flank + corner.x * (nose.z - at.z));
}
