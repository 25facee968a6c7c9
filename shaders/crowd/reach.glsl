// Walks only the neighbours who may matter to a person. Most of those in the grid's rows cannot, and finding that out first costs little.
// The includer defines inReach.
#include "lib/compute.glsl"
#include "crowd/world.glsl"
#include "flock/near.glsl"

bool inReach(ivec3 offset);

// Looker is where a person is, and the way that they mean to walk. Until that is known, it is zero.
struct Looker {
	ivec3 place, beyond, ahead;
	int radius;
};

// isStranger reports whether a neighbour is out of reach, or out of the way.
bool isStranger(Looker me, Boid body) {
	ivec3 offset = body.place + body.velocity - me.place - me.beyond;
	int across = offset.x * me.ahead.y - offset.y * me.ahead.x, touch = me.radius + radiusOf(body.id, speciesOf(body));
	return !inReach(body.place - me.place) || dotOf(offset, me.ahead) < 0 || (me.ahead != ivec3(0) && abs(across) > (touch << 12));
}

// Nearby is a run, with a bit set for each of its first 64 agents who is no stranger and is yet to be met. All the rest are met.
struct Nearby {
	Run run;
	uvec2 unmet;
	int rest;
};

Nearby nearbyIn(Looker me, int row) {
	Nearby near = Nearby(runOf(chordOf(me.place, row)), uvec2(0), 64);
	int first = 0;
	do {
		Boid other[4];
		uint four = 0u;
		ALL_FOUR(other[i] = neighbour(near.run, near.run.first + first + i))
		ALL_FOUR(four |= uint(!isStranger(me, other[i])) << i)
		near.unmet |= (four << (first & 31)) * uvec2(first < 32, first >= 32);
		first += 4;
	} while (first < min(near.run.end - near.run.first, 64));
	return near;
}

int nextOf(Nearby near) { return near.run.first + (near.unmet.x != 0u ? findLSB(near.unmet.x) : near.unmet.y != 0u ? 32 + findLSB(near.unmet.y) : near.rest); }

Nearby met(Nearby near) {
	return Nearby(near.run, near.unmet & (near.unmet - uvec2(1, near.unmet.x == 0u)), near.rest + int(near.unmet == uvec2(0)));
}

// FOR_EACH_MET(near, looker) runs a statement for each agent around a person but the strangers. It gets them from nextMet(near).
#define FOR_EACH_MET(near, looker) for (int row = 0; row < ROWS; row++) \
	for (Nearby near = nearbyIn(looker, row); nextOf(near) < near.run.end; near = met(near))

Boid nextMet(Nearby near) { return neighbour(near.run, nextOf(near)); }
