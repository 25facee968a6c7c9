// The last pass of a counting sort. The includer defines binOf and carry.
#include "lib/compute.glsl"

layout(binding = 9) uniform usamplerBuffer starts;
layout(binding = 10) uniform usamplerBuffer ranks;

int binOf(int item);
void carry(int from, int to);

void run(int item) { carry(item, int(word(starts, binOf(item)) + word(ranks, item))); }
