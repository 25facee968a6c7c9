// A surface under a lamp above the camera, with a cool rim.
#include "flock/stage.glsl"

// lit is the light of a surface, by its normal as the eye sees it.
vec3 lit(vec3 albedo, vec3 normal) {
	const vec3 LAMP = normalize(vec3(-0.35, -0.8, -0.5)), HALFWAY = normalize(LAMP + vec3(0, 0, -1));
	float diffuse = 0.5 + 0.5 * dot(normal, LAMP), rim = 1.0 - abs(normal.z);
	return lightOf(0.9 * (albedo * (0.06 + diffuse * diffuse + 0.2 * rim * rim * rim) + 0.3 * sqrt(albedo) * pow(max(dot(normal, HALFWAY), 0.0), 30.0)));
}
