// Runs the sources, in one invocation.
#include "lib/compute.glsl"
#include "crowd/admit.glsl"

void run(int i) { admit(); }
