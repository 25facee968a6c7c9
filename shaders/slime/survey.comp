// Keeps a histogram of each trail, or trace, from which the picture takes its levels.
#include "lib/compute.glsl"
#include "lib/inputs.glsl"
#include "slime/world.glsl"

COUNT(uint, histogram)
READ(uint, trail)

const int CELLS = WIDTH * STACK, SAMPLES = min(CELLS, 32768);

// binOf is a logarithm, with eight bins to each doubling.
int binOf(uint amount) {
	int octave = max(findMSB(amount) - 3, 0);
	return octave * 8 + int(amount >> octave);
}

void run(int item) {
	int kind = item / SAMPLES, cell = item % SAMPLES;
	if (SAMPLES < CELLS) cell = int(mulHigh(hash(uint(cell) ^ now.key), uint(CELLS)));
	uint amount = load(trail, stored(kind * CELLS + cell));
	addTo(histogram, kind * SURVEY_BINS + binOf(amount), 16u);
}
