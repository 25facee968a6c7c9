// The twins of rules.Crowd and rules.Walker.
#include "flock/world.glsl"

struct Walker {
	int speed, speedSpread, radius, radiusSpread;
	int delay, delaySpread, timeGap;
	uint fidget;
	int strength, falloff, wallStrength, wallFalloff;
};

layout(std140, binding = 4) uniform Crowd {
	Walker walkers[8];
	uint salt;
	int reach2;
};

int radiusOf(Boid p) {
	return walkers[speciesOf(p)].radius + spread(random(salt, p.id, FOR_SPREAD), walkers[speciesOf(p)].radiusSpread);
}
