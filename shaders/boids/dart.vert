// A triangle for each boid, a pixel larger all round so that dart.frag can smooth it.
#include "flock/stage.glsl"

layout(location = 1) flat out vec4 lightAndLength;
layout(location = 0) out vec2 within; // in pixels, along the heading and across it

void main() {
	Boid b = loadBoid(boids, gl_VertexID / 3);
	vec4 at = project(nearestCopy(inUnits(b.place)));
	vec3 ahead = headingOf(b.velocity);
	int corner = gl_VertexID % 3;
	float size = lengthOfKind(speciesOf(b)) * at.w;
	within = corner == 0 ? vec2(0.6 * size + 4.0, 0) : vec2(-0.4 * size - 1.0, (0.27 * size + 1.4) * float(2 * corner - 3));
	lightAndLength = vec4(lightOf(colourOf(speciesOf(b), ahead)), size);
	gl_Position = isDotted(speciesOf(b)) ? NOWHERE : onCanvas(at.xy + within.x * ahead.xy + within.y * vec2(-ahead.y, ahead.x), 0.5);
}
