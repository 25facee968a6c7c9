// Draws the slime.
#include "draw/finish.glsl"
#include "physarum/tint.glsl"

// lit returns the diffuse and the specular light on a wet surface, under a lamp at the top left.
vec2 lit(vec3 height) {
	const vec3 LAMP = normalize(vec3(-0.55, -0.65, 0.6)), HALFWAY = normalize(LAMP + vec3(0, 0, 1));
	// Slopes are taken over a share of the world, so that --scale keeps the look.
	vec3 normal = normalize(vec3(-height.yz * sqrt(float(WIDTH) * float(HEIGHT)) / 330.0, 1));
	float diffuse = max(dot(normal, LAMP), 0.0) / LAMP.z;
	return vec2(0.12 + 0.88 * diffuse, 0.75 * pow(max(dot(normal, HALFWAY), 0.0), 70.0) * min(3.0 * height.x, 1.0));
}

// painted is the slime in an image's colours. They are mixed with the background in sRGB, as they would be if it were left out and put back.
Shade painted(vec2 place, float height, vec2 relief) {
	vec3 ground = picture.transparent != 0.0 ? vec3(picture.paper) : picture.background;
	float opacity = min(1.25 * height, 1.0);
	vec3 colour = clamp(photoUnder(place) * sqrt(relief.x) + relief.y, 0.0, 1.0);
	return Shade(vec3(0), vec4(decode(mix(encode(ground), colour, opacity)) - ground * (1.0 - opacity), opacity), vec2(1, 0));
}

Shade shade(vec2 pixel) {
	vec2 place = placeOf(pixel);
	Sample s = SAMPLING == ONE_TO_ONE ? ofCell(ivec2(floor(place))) : SAMPLING == REDUCED ? averaged(place) : interpolated(place);
	if (has(SHADING)) s.height.yz = (RELIEF ? s.height.yz : vec2(0)) + extras.shading * slopeAt(place);
	Shade result = Shade(tinted(s.light, place), vec4(0), RELIEF || has(SHADING) ? lit(s.height) : vec2(1, 0));
	if (showsPhoto()) result = painted(place, s.height.x, result.relief);
	if (!BARE) {
		// The slime ends at the wall's smooth edge, even where the wall is not drawn.
		float edge = 0.5 * min(picture.pixel, 1.0), wall = smoothstep(0.5 - edge, 0.5 + edge, s.ground.b);
		float bared = wall * (1.0 - picture.scenery * picture.wall.a);
		result.relief = mix(result.relief, vec2(1, 0), bared);
		vec3 light = mix(picture.light.rgb, 2.0 * (1.0 - picture.light.rgb), picture.paper) * picture.light.a;
		result.light = result.light * (1.0 - bared) + picture.scenery * s.ground.g * light;
		// Food shows as a faint wash, and as a solid crumb where it is at its fullest.
		float food = picture.food.a * (0.06 * s.ground.r + 0.7 * smoothstep(0.86, 0.97, s.ground.r));
		vec4 scenery = picture.scenery * mix(vec4(picture.food.rgb, 1) * food, picture.wall, wall);
		result.cover = scenery + result.cover * (1.0 - bared) * (1.0 - scenery.a);
	}
	return isOutside(place) ? Shade(vec3(0), vec4(0), vec2(1.0 - 0.14 * picture.paper * (1.0 - picture.transparent), 0)) : result;
}
