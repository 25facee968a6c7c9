// Places a corner of a lit surface, for lit.frag.
#include "flock/stage.glsl"

layout(location = 0) out vec3 albedo;
layout(location = 1) out vec3 normal;
layout(location = 2) out float clear;

void surface(vec3 place, vec3 outward, vec3 colour) {
	vec4 at = project(place);
	albedo = colour;
	normal = mat3(stage.view) * outward;
	clear = clarity(at.z);
	gl_Position = onCanvas(at.xy, at.z);
}
