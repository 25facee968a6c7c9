// Counts the agents in each bin.
#include "grid/count.glsl"
#include "flock/bin.glsl"
