// How sources let people in. Its twin is cpuref/internal/crowd/admit.go.
#include "crowd/store.glsl"
#include "flock/near.glsl"
#include "crowd/world.glsl"
#include "lib/inputs.glsl"

READ(uvec2, places)
UPDATE(uint, counters)

const int CREDIT_WORD = 8;
const uint DUE = 1u << 24;

// hasRoom reports whether a newcomer is clear of everyone, even after their step.
bool hasRoom(uint id, Person p) {
	bool room = true;
	FOR_EACH_NEAR(near, p.place) {
		Boid other = nextNear(near);
		if (lengthOf(other.place - p.place) < radiusOf(id, p.species) + radiusOf(other.id, speciesOf(other)) + FASTEST) room = false;
	}
	return room;
}

// admit credits each inlet, and lets in the first person who is due and has room. The inlets take turns to be first.
void admit() {
	bool admitted = false;
	for (uint turn = 0u; turn < inletCount; turn++) {
		uint i = (now.tick + turn) % inletCount;
		Inlet inlet = inlets[i];
		uint credit = load(counters, CREDIT_WORD + int(i)), id = load(counters, inlet.species);
		if (!admitted && inlet.rate > 0u && inlet.count > 0 && credit >= DUE && id < walkers[inlet.species].end) {
			uvec2 place = load(places, inlet.first + int(mulHigh(random(now.key, i, FOR_PLACE), uint(inlet.count))));
			Person p = Person(ivec3(place, 0), ivec3(0), inlet.species, INSIDE, now.tick + 1u, 0u, ivec3(0), ivec3(0), 0u);
			admitted = hasRoom(id, p);
			if (admitted) {
				storePerson(int(id), p);
				store(counters, inlet.species, id + 1u);
				credit -= DUE;
			}
		}
		// Those who find no room wait outside, and a second's worth of them may then come in a rush.
		store(counters, CREDIT_WORD + int(i), min(credit + inlet.rate, DUE + inlet.rate * 100u));
	}
}
