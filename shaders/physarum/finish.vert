// draw/finish.vert, which hands on the levels too.
#include "draw/relay.glsl"
#include "slime/levels.glsl"

#if SOFTWARE
layout(location = 14) flat out vec4 relayedLevels[2 * SPECIES];
#endif

void main() {
	relay();
#if SOFTWARE
	for (int i = 0; i < 2 * SPECIES; i++) relayedLevels[i] = levels[i];
#endif
}
