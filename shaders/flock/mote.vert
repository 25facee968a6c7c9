// Specks that hang still in the world, so that a camera that follows the flock is seen to move. Out of focus, each is a faint disc.
#include "draw/quad.glsl"
#include "flock/stage.glsl"

layout(location = 1) flat out vec4 lightAndRadius;
layout(location = 0) out vec2 within; // in pixels

void main() {
	uint dice = hash(uint(gl_VertexID / 6) + 1u);
	vec4 own = vec4(uvec4(dice, hash(dice), hash(dice + 1u), hash(dice + 2u)) >> 8) / float(1 << 24);
	vec4 at = project(nearestCopy(own.xyz * inUnits(grid.size)));
	float sharp = picture.size.y / 1100.0 * (0.6 + 1.6 * own.w * own.w * own.w);
	float radius = max(sharp + picture.size.y / 70.0 * max(0.45 - at.z, 0.15 * (at.z - 0.55)), max(sharp, 0.7));
	within = quadCorner() * (radius + 1.0);
	lightAndRadius = vec4(0.25 * stage.motes * lightOf(mix(stage.shade.rgb, stage.sunlit.rgb, 0.6)) * clarity(at.z) * pow(sharp / radius, 1.6), radius);
	gl_Position = at.z < TOO_NEAR ? NOWHERE : onCanvas(at.xy + within, at.z);
}
