// A disc for each person, coloured by speed: dark at a standstill, and light at the desired speed.
#include "draw/quad.glsl"
#include "crowd/world.glsl"
#include "flock/stage.glsl"

layout(location = 1) flat out vec4 colourAndRadius;
layout(location = 0) out vec2 within; // in pixels

void main() {
	Boid p = loadBoid(boids, gl_VertexID / 6);
	vec4 at = project(inUnits(p.place));
	float radius = max(inUnits(ivec3(radiusOf(p))).x * at.w, 0.6), pace = length(vec2(p.velocity)) / float(max(walkers[speciesOf(p)].speed, 1));
	within = quadCorner() * (radius + 1.0);
	colourAndRadius = vec4(pow(colourAlong(speciesOf(p), pace), vec3(1.0 / 2.2)), radius);
	gl_Position = p.kind >= ABSENT ? NOWHERE : onTarget(at.xy + within);
}
