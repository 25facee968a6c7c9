// One triangle that covers the target, for the passes that include draw/relayed.glsl.
#include "draw/picture.glsl"
#include "draw/screen.glsl"

#if SOFTWARE
layout(location = 0) flat out Outlook relayed;
#endif

void main() {
	gl_Position = screenCorner();
#if SOFTWARE
	relayed = picture;
#endif
}
