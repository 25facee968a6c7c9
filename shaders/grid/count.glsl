// The first pass of a counting sort. The includer defines binOf.
#include "lib/compute.glsl"

COUNT(uint, counts)
WRITE(uint, ranks)

int binOf(int item);

// Ranks within a bin come in any order, so nothing may depend on them but an item's place in memory.
void run(int item) { store(ranks, item, addTo(counts, binOf(item), 1u)); }
