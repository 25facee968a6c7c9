// Reads each species' black and white off its histogram.
#include "lib/compute.glsl"
#include "physarum/world.glsl"

layout(std430, binding = 0) writeonly buffer Levels { vec4 levels[]; };
layout(binding = 1) uniform usamplerBuffer histogram;
layout(std140, binding = 3) uniform Grading { float black, white, faintest, detail; } grading;

const int SURVEY_BINS = 256, USED_BINS = 200;

// edgeOf is the least trail that falls in a bin.
float edgeOf(int bin) { return bin < 8 ? float(bin) : ldexp(float(8 + (bin & 7)), (bin >> 3) - 1); }

// quantile is the trail under which lies a share of the cells or, byMass, of the trail itself.
float quantile(int kind, float share, bool byMass) {
	float total = 0.0, below = 0.0, found = 0.0;
	for (int pass = 0; pass < 2; pass++) {
		for (int bin = 0; bin < USED_BINS; bin++) {
			float weight = float(word(histogram, kind * SURVEY_BINS + bin)) * (byMass ? edgeOf(bin) : 1.0);
			if (pass == 0) {
				total += weight;
			} else {
				if (weight > 0.0 && below < share * total) {
					found = mix(edgeOf(bin), edgeOf(bin + 1), min((share * total - below) / weight, 1.0));
				}
				below += weight;
			}
		}
	}
	return found;
}

void run(int kind) {
	float deposit = float(species[kind].deposit), kept = min(float(keep) / 2147483648.0, 0.98);
	float black = 0.0, white = grading.white * 1024.0;
	if (white == 0.0) {
		// Where few cells have any trail, a share of the cells says nothing, and a share of the trail does.
		white = max(quantile(kind, 0.99, false), min(quantile(kind, 0.6, true), 4.0 * quantile(kind, 0.3, true)));
		white = max(white, max(deposit, 1.0));
		black = min(quantile(kind, grading.black, false), 0.6 * white);
	}
	// An agent that stayed on a cell would keep up this much trail.
	float worth = min(deposit * max(kept / (1.0 - kept), 1.0), 2.0 * white);
	levels[kind] = vec4(1.0 - grading.detail, grading.detail * worth, -black, max(grading.faintest * 1024.0 - black, 0.0)) / (white - black);
}
