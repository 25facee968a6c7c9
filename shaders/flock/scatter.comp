// Moves each agent, with its weight, to its place in the order of bins.
#include "grid/scatter.glsl"
#include "flock/bin.glsl"
#include "flock/store.glsl"

void carry(int from, int to) { storeBoid(to, sampled(from)); }
