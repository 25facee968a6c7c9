// Counts the agents in each tile.
#include "grid/count.glsl"
#include "volume/tile.glsl"
