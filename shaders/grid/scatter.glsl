// The last pass of a counting sort. The includer defines binOf and carry.
#include "lib/compute.glsl"

READ(uint, starts)
READ(uint, ranks)

int binOf(int item);
void carry(int from, int to);

void run(int item) { carry(item, int(load(starts, binOf(item)) + load(ranks, item))); }
