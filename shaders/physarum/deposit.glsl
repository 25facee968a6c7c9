// Deposit ends the pass that moves an agent, which saves reading every agent again.
#include "physarum/world.glsl"

layout(r32ui, binding = 1) uniform uimageBuffer visits;

// deposit counts the agent's visit to its cell. Counts add up the same in any order.
void deposit(Agent a, uint tag) { imageAtomicAdd(visits, speciesOf(tag) * PLANE + cellOf(a), 1u); }
