// Adds light to a plate that has the picture's own resolution. A pixel has a word for agents, and one for points of food.
#include "lib/compute.glsl"
#include "volume/atlases.glsl"

TEXTURE(canvas)
COUNT(uint, plate)

// showing is how much of a place is seen, past the cut, the haze and the slime before it.
float showing(vec3 place, vec4 seen) {
	float hidden = stage.near + stage.depth * pixelOf(canvas, clamp(ivec2(seen.xy), ivec2(0), ivec2(picture.size) - 1)).a;
	return outside(place) > 0.0 ? 0.0 : clarity(seen.z) * (1.0 - 0.9 * smoothstep(0.0, 2.0 * stage.thickness, seen.z - hidden));
}

// expose rounds up or down by chance, since one of many agents may bring less than the plate's unit.
void expose(vec2 at, int word, float light) {
	ivec2 pixel = ivec2(floor(at)), size = ivec2(picture.size);
	float amount = min(light, 64.0) * 4096.0 + float(hash(floatBitsToUint(at.x) ^ hash(floatBitsToUint(at.y))) >> 8) / 16777216.0;
	if (all(lessThan(uvec2(pixel), uvec2(size))) && amount >= 1.0) addTo(plate, 2 * (pixel.y * size.x + pixel.x) + word, uint(amount));
}
