// Moves each velocity to where scatter.comp moves its agent.
#include "grid/scatter.glsl"
#include "physarum/tile.glsl"

READ(uvec2, velocities)
WRITE(uvec2, sortedVelocities)

void carry(int from, int to) { store(sortedVelocities, to, load(velocities, from)); }
