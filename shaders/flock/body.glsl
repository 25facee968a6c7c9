// A solid body for each agent: a cone or a fish. The includer defines facingOf.
#include "flock/shadow.glsl"

ivec3 facingOf(Boid b);

#if FISH
#include "flock/fish.glsl"
#else
#include "flock/cone.glsl"
#endif

void main() {
	Boid b = loadBoid(boids, gl_VertexID / VERTICES);
	int kind = speciesOf(b);
	vec3 place = nearestCopy(inUnits(b.place)), ahead = headingOf(facingOf(b));
	body(b.id, place, ahead, lengthOfKind(kind) * presence(project(place).z), shaded(colourOf(kind, ahead), place));
	if (isDotted(kind)) gl_Position = NOWHERE;
}
