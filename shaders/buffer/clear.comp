// Sets a buffer to zero.
#include "lib/compute.glsl"

layout(std430, binding = 7) writeonly buffer Cleared { uvec4 cleared[]; };

void run(int i) { cleared[i] = uvec4(0); }
