// Counts the agents in each tile.
#include "grid/count.glsl"
#include "physarum/tile.glsl"
