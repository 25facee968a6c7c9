// The rich rule's response to the trail, which depends on where an agent is. Its twin is cpuref/internal/physarum/character.go.
#include "physarum/rich.glsl"

// blend moves a number toward another, by a weight out of 256.
int blend(int own, int toward, int weight) { return toward == UNSET ? own : own + mulHighSigned((toward - own) << 2, weight << 22); }

// blendInto blends each number of a character. A rule cannot be blended, so it changes half way.
void blendInto(inout Character c, Character toward, int weight) {
	for (int i = 0; i < 4; i++) {
		c.base[i] = blend(c.base[i], toward.base[i], weight);
		c.gain[i] = blend(c.gain[i], toward.gain[i], weight);
		c.power[i] = blend(c.power[i], toward.power[i], weight);
	}
	c.saturation = blend(c.saturation, toward.saturation, weight);
	c.ahead = blend(c.ahead, toward.ahead, weight);
	c.down = blend(c.down, toward.down, weight);
	c.inertia = blend(c.inertia, toward.inertia, weight);
	c.jitter = blend(c.jitter, toward.jitter, weight);
	c.rule = blend(c.rule, toward.rule, (weight + 128) & 256);
}

// brushWeight is full under the pointer's disc, and fades to nothing at twice its radius.
int brushWeight(Agent a) {
	int radius = max(now.radius >> 6, 1), distance = lengthOf(awayFrom(now.to.xy, a)) >> 6;
	return quotient(clamp(2 * radius - distance, 0, radius) << 8, radius);
}

// characterOf is that of an agent's species, blended toward each zone that it is in, and then toward the brush.
Character characterOf(Agent a) {
	Character c = rich.characters[a.species];
	for (int i = 0; i < ZONES; i++) {
		Area area = rich.zones[i].area;
		blendInto(c, rich.zones[i].character, weightOf(area, levelOf(area, a.place >> FRACTION), a.species));
	}
	if (GESTURE == CARRY) blendInto(c, rich.brush, brushWeight(a));
	return c;
}

// respond reads the trail at the character's offset, and responds to it.
Motion respond(Agent a, Character c) {
	return respond(a.id, trailAt(a.species, indexOf(cellAt(a, direction(a.heading) * c.ahead + ivec2(0, c.down * UNIT)))), c);
}
