// A surface under a lamp above the camera, with a cool rim.
#include "flock/stage.glsl"

// lit is the light of a surface, by its normal as the eye sees it.
vec3 lit(vec3 albedo, vec3 normal, float gloss) {
	const vec3 LAMP = normalize(vec3(-0.35, -0.8, -0.5)), HALFWAY = normalize(LAMP + vec3(0, 0, -1));
	float diffuse = 0.5 + 0.5 * dot(normal, LAMP), rim = 1.0 - abs(normal.z);
	float glint = max(7.0 * dot(normal, HALFWAY) - 6.0, 0.0);
	glint *= glint; // its square is nearly the 30th power of the cosine, and much quicker
	return lightOf(0.9 * (albedo * (0.06 + diffuse * diffuse + 0.2 * rim * rim * rim) + gloss * sqrt(albedo) * glint * glint));
}
