// Gathers the light of a flock for the bloom.
#include "draw/bright.glsl"
#include "flock/gather.glsl"

vec3 glimpse(vec2 pixel) { return gathered(pixel).rgb; }
