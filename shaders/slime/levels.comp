// Reads each species' black and white off its histogram.
#include "lib/compute.glsl"
#include "slime/world.glsl"

WRITE(uvec4, levels)
READ(uvec4, histogram) // four bins to an element
UNIFORMS(Grading) { float black, white, faintest, detail, counts; } grading;

const int USED_BINS = 200;

// edgeOf is the least trail that falls in a bin.
float edgeOf(int bin) { return bin < 8 ? float(bin) : ldexp(float(8 + (bin & 7)), (bin >> 3) - 1); }

vec4 weightsOf(uint cells, int bin) { return float(cells) * vec4(1, 1, vec2(edgeOf(bin))); }

// quantiles are the trails under which lie two shares of the cells, and two of the trail itself.
vec4 quantiles(int kind, vec4 shares) {
	vec4 wanted = vec4(0), below = vec4(0), found = vec4(0);
	for (int first = 0; first < USED_BINS; first += 4) {
		uvec4 cells = load(histogram, (kind * SURVEY_BINS + first) >> 2);
		for (int i = 0; i < 4; i++) wanted += weightsOf(cells[i], first + i);
	}
	wanted *= shares;
	for (int first = 0; first < USED_BINS; first += 4) {
		uvec4 cells = load(histogram, (kind * SURVEY_BINS + first) >> 2);
		for (int i = 0; i < 4; i++) {
			vec4 weights = weightsOf(cells[i], first + i), within = min((wanted - below) / max(weights, 1.0), 1.0);
			found = mix(found, mix(vec4(edgeOf(first + i)), vec4(edgeOf(first + i + 1)), within), greaterThan(min(weights, within), vec4(0)));
			below += weights;
		}
	}
	return found;
}

void run(int kind) {
	const float ONE = float(1 << (TRACED ? TRACE_FRACTION : TRAIL_FRACTION));
	float deposit = TRACED ? ONE : float(species[kind].deposit), kept = min(float(TRACED ? traceKeep : keep) / 2147483648.0, TRACED ? 0.999 : 0.98);
	float black = 0.0, white = grading.white * ONE;
	if (white == 0.0) {
		vec4 under = quantiles(kind, vec4(grading.black, 0.99, 0.3, AXES == 3 ? 0.8 : 0.6));
		// Where few cells have any trail, a share of the cells says nothing, and a share of the trail does.
		white = max(max(under.y, min(under.w, 4.0 * under.z)), max(deposit, 1.0));
		if (AXES == 3) white = max(white, under.w); // a ray meets many cells, so few may be white
		black = min(under.x, 0.6 * white);
	}
	// An agent that stayed on a cell would keep up this much trail, and so many agents would keep it black, and white.
	float worth = max(deposit, 1.0) * max(kept / (1.0 - kept), 1.0), power = TRACED ? 1.0 : max(float(depositPower) / 2147483648.0, 0.4);
	vec2 crowds = vec2(black, white) / worth;
	crowds = mix(pow(max(crowds, 1.0), vec2(1.0 / power)), crowds, lessThan(crowds, vec2(1)));
	worth = min(deposit == 0.0 ? 0.0 : white / crowds.y, 2.0 * white);
	vec4 weights = vec4(1.0 - grading.detail, grading.detail * worth, -black, max(grading.faintest * ONE - black, 0.0)) / (white - black);
	if (grading.counts != 0.0) {
		// The counts have higher peaks than the trail, which is their blur.
		crowds = grading.white == 0.0 ? crowds * vec2(1, 2) : vec2(0, grading.white);
		weights = vec4(0, 1, -crowds.x, max(grading.faintest - crowds.x, 0.0)) / (crowds.y - crowds.x);
	}
	store(levels, 2 * kind, floatBitsToUint(weights));
	store(levels, 2 * kind + 1, floatBitsToUint(vec4(1.0 / max(white, deposit))));
}
