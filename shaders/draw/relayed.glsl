// The picture, for a pass over all its pixels. Mesa's software renderer reads a fragment's uniforms a lane at a time,
// which can be a fifth of such a pass. So there the vertex shader hands them on.
#include "draw/picture.glsl"

#if SOFTWARE
layout(location = 0) flat in Outlook relayed;
#define picture relayed
#endif
