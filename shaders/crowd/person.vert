// A disc for each person, coloured by speed: dark at a standstill, and light at the desired speed. One who has left fades as they walk on.
#include "crowd/world.glsl"
#include "flock/stage.glsl"

layout(location = 1) flat out vec4 colourAndRadius;
layout(location = 2) flat out float opacity;
layout(location = 0) out vec2 within; // in pixels

void main() {
	Person p = loadPerson(gl_VertexID / 3);
	vec4 at = project(inUnits(p.place + p.beyond));
	float radius = max(float(radiusOf(uint(gl_VertexID / 3), p.species)) / float(METRE) * at.w, 0.6);
	float pace = length(vec2(p.velocity)) / float(walkers[p.species].meanSpeed);
	int corner = gl_VertexID % 3; // of one triangle round the disc
	within = (corner == 0 ? vec2(0, -2) : vec2(corner == 1 ? -1.74 : 1.74, 1)) * (radius + 0.6);
	colourAndRadius = vec4(pow(colourAlong(p.species, pace), vec3(1.0 / 2.2)), radius);
	opacity = 1.0 - smoothstep(0.0, 0.5, length(inUnits(p.beyond)));
	gl_Position = p.stage == AWAITED || p.stage == GONE ? NOWHERE : onTarget(at.xy + within);
}
