// Deposit ends the pass that moves an agent, which saves reading every agent again.
#include "physarum/world.glsl"

// deposit counts the agent's visit to its cell. Counts add up the same in any order.
#if DIRECT
layout(std430, binding = 1) buffer Visits { uint visits[]; };
void deposit(Agent a, uint tag) { atomicAdd(visits[speciesOf(tag) * PLANE + cellOf(a)], 1u); }
#else
layout(r32ui, binding = 1) uniform uimageBuffer visits;
void deposit(Agent a, uint tag) { imageAtomicAdd(visits, speciesOf(tag) * PLANE + cellOf(a), 1u); }
#endif
