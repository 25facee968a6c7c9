// For the passes that include draw/finish.glsl or draw/bright.glsl.
#include "draw/relay.glsl"

void main() { relay(); }
