// Sets a buffer to zero.
#include "lib/compute.glsl"

WRITE(uvec4, cleared)

void run(int i) { store(cleared, i, uvec4(0)); }
