// The vertex's half of draw/relayed.glsl.
#include "draw/picture.glsl"
#include "draw/screen.glsl"

#if SOFTWARE
layout(location = 0) flat out Outlook relayed;
#endif

// relay places a corner of one triangle that covers the target.
void relay() {
	gl_Position = screenCorner();
#if SOFTWARE
	relayed = picture;
#endif
}
