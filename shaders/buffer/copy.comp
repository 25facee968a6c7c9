// Copies a buffer, as a measure of the memory's speed.
#include "lib/compute.glsl"

layout(std430, binding = 0) writeonly buffer To { uvec4 to[]; };
layout(std430, binding = 1) readonly buffer From { uvec4 from[]; };

void run(int i) { to[i] = from[i]; }
