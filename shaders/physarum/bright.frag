// Gathers the light of the slime for the bloom.
#include "draw/bright.glsl"
#include "physarum/shade.glsl"

vec3 glimpse(vec2 pixel) {
	vec2 place = placeOf(pixel);
	return isOutside(place) ? vec3(0) : ofCell(ivec2(floor(place))).light;
}
