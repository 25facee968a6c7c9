// One triangle that covers the target.
#include "draw/screen.glsl"

void main() { gl_Position = screenCorner(); }
