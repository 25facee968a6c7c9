// Draws the plan, and the density on it.
#include "draw/finish.glsl"
#include "lib/terrain.glsl"
#include "flock/stage.glsl"

TEXTURE(heat)

Shade shade(vec2 pixel) {
	vec2 place = picture.origin + pixel * picture.pixel, size = inUnits(grid.size).xy;
	if (any(greaterThan(abs(2.0 * place - size), size))) return Shade(vec3(0), vec4(0), vec2(1, 0));

	float cell = float(1 << TERRAIN_FRACTION) / float(POSITION_UNIT), crush = min(pixelOf(heat, ivec2(pixel)).r / 5.0, 1.0);
	vec4 ground = coverage(place / cell, picture.pixel / cell, false);
	vec3 colour = vec3(0.010, 0.011, 0.016) + ground.a * vec3(0.0, 0.004, 0.016);
	// A slow area has stripes, as stairs have steps, 0.3 m apart.
	float stripe = smoothstep(0.0, 1.0, 0.5 + (abs(fract((place.x + place.y) / 0.42) - 0.5) - 0.25) * 0.3 / picture.pixel);
	if (slowOf(groundAt(min(ivec2(place / cell), ivec2(TERRAIN_WIDTH, TERRAIN_HEIGHT) - 1))) > 0) colour += vec3(0.022, 0.016, 0.004) * (0.6 + stripe);
	colour += crush * crush * mix(vec3(0.02, 0.12, 0.8), vec3(0.25, 0.85, 0.9), smoothstep(0.4, 1.0, crush));
	colour = mix(mix(colour, picture.food.rgb, ground.r), vec3(0.42, 0.44, 0.5), ground.b);
	return Shade(vec3(0), vec4(colour, 1), vec2(1, 0));
}
