// Gathers the light of the slime for the bloom.
#define SMOOTH true
#include "draw/bright.glsl"
#include "physarum/tint.glsl"

vec3 glimpse(vec2 pixel) {
	vec2 place = placeOf(pixel);
	Sample s = ofCell(ivec2(floor(place)));
	return isOutside(place) ? vec3(0) : showsPhoto() ? decode(photoUnder(place) * min(s.height.x, 1.0)) : tinted(s.light, place);
}
