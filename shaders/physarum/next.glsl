// Where a pass over the trail writes, four cells at a time. Only an image can hold the largest worlds.
#include "lib/compute.glsl"

#if STORED
layout(std430, binding = 0) writeonly buffer Next { Quad next[]; };
void setNext(int quad, uvec4 cells) { next[quad] = quadOf(cells); }
#else
layout(rgba32ui, binding = 0) writeonly uniform uimageBuffer next;
void setNext(int quad, uvec4 cells) { imageStore(next, quad, cells); }
#endif
