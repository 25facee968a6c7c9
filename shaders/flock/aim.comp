// Chooses the shot from a flock's mean and spread, which change smoothly and care little for a stray.
#include "lib/compute.glsl"
#include "flock/centre.glsl"

READ(uvec4, squares)
WRITE(uvec4, chosen)

void run(int only) {
	const float REACH = 2.5; // from the middle of the picture to its edge, in standard deviations
	vec3 centre = centreOfFlock();
	// A body has a size of its own, so even one alone does not fill the picture.
	float body = max(lengthOfKind(0), 1e-3 * stage.depth);
	vec3 variance = meanOf(squares, 0) * stage.depth * stage.depth + 0.25 * body * body;
	float radius = 1.8 * sqrt(variance.x + variance.y + variance.z);

	// Whichever of the width and the height is tighter decides, with no jolt as one takes over from the other.
	vec2 tight = 4.0 * REACH * REACH * variance.xy / (stage.pane * stage.pane);
	float fitted = inversesqrt(sqrt(length(tight * tight))), whole = stage.focal / (stage.zoom * (stage.near + 0.5 * stage.depth));
	// Among solids the camera keeps its distance, so that it never flies through one.
	float growth = solidCount > 0 ? 1.0 : pow(max(0.5 * stage.depth / radius, 1.0), stage.follow);
	float lens = pow(fitted / whole, stage.follow) / growth;

	// The camera goes after the flock at least as fast as the picture narrows, and round a torus all the way.
	float after = WRAPS ? sign(stage.follow) : max(stage.follow, 1.0 - 1.0 / (growth * lens));
	store(chosen, 0, floatBitsToUint(vec4(after * (centre - 0.5 * inUnits(grid.size)), growth)));
	store(chosen, 1, floatBitsToUint(vec4(centre, radius)));
	store(chosen, 2, floatBitsToUint(vec4(lens, 0, 0, 0)));
}
