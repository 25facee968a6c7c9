// Finds the slime and the food at each node of the tubes.
#include "lib/compute.glsl"
#include "physarum/growth.glsl"

WRITE(uint, survey)

void run(int node) { store(survey, node, surveyed(ivec2(node % NODES_ACROSS, node / NODES_ACROSS))); }
