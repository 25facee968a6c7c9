// Copies a buffer, as a measure of the memory's speed.
#include "lib/compute.glsl"

WRITE(uvec4, copies)
READ(uvec4, originals)

void run(int i) { store(copies, i, load(originals, i)); }
