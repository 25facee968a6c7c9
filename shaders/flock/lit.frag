// A solid surface under a lamp above the camera, with a cool rim, fading into the haze.
#include "flock/stage.glsl"

layout(location = 0) in vec3 albedo;
layout(location = 1) in vec3 normal;
layout(location = 2) in float clear;
layout(location = 0) out vec4 colour;

void main() {
	const vec3 LAMP = normalize(vec3(-0.35, -0.8, -0.5)), HALFWAY = normalize(LAMP + vec3(0, 0, -1));
	vec3 n = normalize(normal);
	float diffuse = 0.5 + 0.5 * dot(n, LAMP), rim = 1.0 - abs(n.z);
	vec3 lit = albedo * (0.06 + diffuse * diffuse + 0.2 * rim * rim * rim) + 0.3 * sqrt(albedo) * pow(max(dot(n, HALFWAY), 0.0), 30.0);
	colour = vec4(lightOf(0.9 * lit), 1) * clear;
}
