// Adds the light of each boid that is too small to draw to the four pixels around it, in integers, so in any order.
#include "lib/compute.glsl"
#include "flock/shadow.glsl"

COUNT(uint, density)

void run(int i) {
	Boid b = loadBoid(boids, i);
	int kind = speciesOf(b);
	vec4 at = project(nearestCopy(inUnits(b.place)));
	float size = lengthOfKind(kind) * at.w;
	// As much as its triangle and its streak would give, so that zooming in shows no step.
	vec3 light = lightOf(shaded(colourOf(kind, headingOf(b.velocity)), inUnits(b.place))) * (0.22 + 0.1 * stage.trails) * size * size * clarity(at.z);
	vec2 corner = floor(at.xy - 0.5), f = at.xy - 0.5 - corner;
	for (int tap = 0; tap < 4; tap++) {
		ivec2 side = ivec2(tap & 1, tap >> 1), pixel = ivec2(corner) + side;
		vec2 weight = abs(vec2(1 - side) - f);
		if (isDotted(kind) && all(lessThan(uvec2(pixel), uvec2(picture.size)))) {
			uvec3 amount = uvec3(light * weight.x * weight.y * 4096.0 + 0.5);
			for (int channel = 0; channel < 3; channel++) addTo(density, 3 * (pixel.y * int(picture.size.x) + pixel.x) + channel, amount[channel]);
		}
	}
}
