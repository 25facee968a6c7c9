// Gathers the light of the volume for the bloom.
#include "draw/bright.glsl"
#include "volume/gather.glsl"

vec3 glimpse(vec2 pixel) { return gathered(pixel); }
