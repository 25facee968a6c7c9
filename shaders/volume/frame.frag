// Draws the volume.
#include "draw/finish.glsl"
#include "volume/gather.glsl"

Shade shade(vec2 pixel) { return Shade(gathered(pixel), vec4(0), vec2(1, 0)); }
