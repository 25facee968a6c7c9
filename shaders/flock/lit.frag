// A solid surface, fading into the haze.
#include "flock/lamp.glsl"

layout(location = 0) in vec3 albedo;
layout(location = 1) in vec3 normal;
layout(location = 2) in float clear;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(lit(albedo, normalize(normal), 0.3), 1) * clear; }
