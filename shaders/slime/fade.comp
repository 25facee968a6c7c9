// Fades the histogram before a survey adds to it.
#include "lib/compute.glsl"
#include "lib/inputs.glsl"

UPDATE(uint, histogram)

void run(int bin) {
	uint fade = now.tick < 32u ? 1u : 3u, count = load(histogram, bin);
	store(histogram, bin, count - ((count + (1u << fade) - 1u) >> fade));
}
