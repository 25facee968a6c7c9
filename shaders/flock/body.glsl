// A solid body for each agent: a cone or a fish. The includer defines facingOf.
#include "draw/quad.glsl"
#include "flock/shadow.glsl"
#include "flock/surface.glsl"

ivec3 facingOf(Boid b);

// Corner is a corner of a body of length 1, which faces along z and has its back along y.
struct Corner { vec3 offset, outward; };

// A cone has twelve triangles to the tip, and twelve to a blunt tail.
Corner ofCone(int vertex) {
	int corner = vertex % 3;
	bool tail = vertex >= 36;
	float turn = (float(vertex / 3 % 12) + (corner == 2 ? 0.5 : float(corner))) * 6.2831853 / 12.0;
	vec2 way = vec2(cos(turn), sin(turn));
	return Corner(corner < 2 ? vec3(0.17 * way, -0.33) : vec3(0, 0, tail ? -0.42 : 0.58), tail ? vec3(0.5 * way, -1) : vec3(way, 0.19));
}

// onFish is the skin at some share of the way from the nose to the tail. The body is narrow, the fin is flat, and a wave runs down both.
vec3 onFish(float back, vec2 way, float beat) {
	float trunk = min(back / 0.9, 1.0), girth = 2.9 * pow(trunk + 1e-4, 0.65) * pow(1.0001 - trunk, 1.1), fin = max(back - 0.8, 0.0) / 0.2;
	float sway = (0.012 + 0.07 * back * back) * sin(5.5 * back - beat), fork = 0.13 * fin * (1.0 - abs(way.y));
	return vec3(way * (girth * vec2(0.055, 0.105) + fin * vec2(0.004, 0.12)) + vec2(sway, 0), 1.25 * (0.45 - back + fork));
}

// A fish is a tube of RINGS × RINGS quads.
Corner ofFish(int quad, uint id) {
	vec2 at = (vec2(quad % RINGS, quad / RINGS) + 0.5 + 0.5 * quadCorner()) / float(RINGS);
	vec2 way = vec2(sin(6.2831853 * at.x), cos(6.2831853 * at.x));
	float beat = 6.2831853 * float((stage.tick + hash(id)) & 31u) / 32.0;
	vec3 skin = onFish(at.y, way, beat), along = onFish(max(at.y - 0.02, 0.0), way, beat) - onFish(at.y + 0.02, way, beat);
	vec3 across = normalize(vec3(way * vec2(1, mix(0.5, 0.1, smoothstep(0.7, 0.9, at.y))), 0));
	return Corner(skin, across - along * dot(across, along) / dot(along, along));
}

// silver is what scales mirror, by their normal as the eye sees it: bright water above, dark below, and most at a grazing angle.
float silver(vec3 normal) {
	float above = 2.0 * normal.z * normal.y, grazing = 1.0 - abs(normal.z);
	float mirrored = 0.14 + 1.1 * smoothstep(-0.1, 0.9, above) + 1.6 * grazing * grazing;
	return mirrored / (0.75 + 0.6 * mirrored); // much over 1, an edge would be too bright to smooth
}

void main() {
	const int VERTICES = FISH ? 6 * RINGS * RINGS : 72;
	Boid b = loadBoid(boids, gl_VertexID / VERTICES);
	int kind = speciesOf(b), vertex = gl_VertexID % VERTICES;
	vec3 place = nearestCopy(inUnits(b.place)), ahead = headingOf(facingOf(b));
	// A fish keeps its back up, and must not flip as it dives.
	vec3 right = normalize(cross(ahead, FISH ? vec3(1e-4, 1, 0) : abs(ahead.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
	mat3 turned = mat3(right, cross(ahead, right), ahead);
	Corner c;
	if (FISH) c = ofFish(vertex / 6, b.id);
	else c = ofCone(vertex);
	float size = lengthOfKind(kind) * presence(project(place).z);
	vec3 outward = turned * c.outward;
	float sheen = FISH ? silver(normalize(mat3(stage.view) * outward)) : 1.0;
	surface(place + size * (turned * c.offset), outward, sheen * shaded(colourOf(kind, ahead), place));
	if (isDotted(kind)) gl_Position = NOWHERE;
}
