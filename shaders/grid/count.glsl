// The first pass of a counting sort. The includer defines binOf.
#include "lib/compute.glsl"

layout(std430, binding = 0) buffer Counts { uint counts[]; };
layout(std430, binding = 1) writeonly buffer Ranks { uint ranks[]; };

int binOf(int item);

// Ranks within a bin come in any order, so nothing may depend on them but an item's place in memory.
void run(int item) { ranks[item] = atomicAdd(counts[binOf(item)], 1u); }
