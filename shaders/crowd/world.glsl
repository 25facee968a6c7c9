// The twins of rules.Crowd and rules.Walker.
#include "flock/world.glsl"

struct Walker {
	int speed, speedSpread, radius, radiusSpread;
	int delay, delaySpread, timeGap;
	uint fidget;
	int strength, falloff, wallStrength, wallFalloff;
};

UNIFORMS(Crowd) {
	Walker walkers[8];
	uint salt;
	int reach2;
};

int radiusOf(Boid p) {
	return walkers[speciesOf(p)].radius + spread(random(salt, p.id, FOR_SPREAD), walkers[speciesOf(p)].radiusSpread);
}

int cellUnder(ivec3 place) { return (place.y >> TERRAIN_FRACTION) * TERRAIN_WIDTH + (place.x >> TERRAIN_FRACTION); }

// leaving marks a person as absent, and keeps the tick of leaving in place of a velocity.
Boid leaving(Boid p, uint tick) {
	p.kind += ABSENT;
	p.velocity.xy = ivec2(tick, tick >> 15) & 0x7fff;
	return p;
}
