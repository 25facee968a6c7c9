// Runs the rich rule for one agent, in place. It then counts the visit or, under exclusion, claims the cell.
#include "lib/compute.glsl"
#include "physarum/drift.glsl"

UPDATE(uvec2, agents)
UPDATE(uvec2, velocities)
READ(uint, tags)
COUNT(uint, marks)

void run(int i) {
	Agent a = unpack(load(agents, i), load(tags, i));
	if (isDead(load(tags, i))) {
		if (COASTS) store(velocities, i, uvec2(0));
		return;
	}
	groundStart = rich.ownGrounds * (1 + a.species) * WIDTH * HEIGHT;
	ivec2 velocity = ivec2(0);
	if (COASTS) velocity = ivec2(load(velocities, i));
	Agent to = richStep(a, velocity);
	store(agents, i, pack(to));
	if (COASTS) store(velocities, i, uvec2(velocity));
	if (EXCLUSIVE) {
		raiseTo(marks, cellOf(a), to.stopped ? OCCUPIED_AND_STOPPED : OCCUPIED);
		raiseTo(marks, cellOf(to), priority(to.id));
	} else if (!to.stopped) {
		addTo(marks, to.species * PLANE + cellOf(to), 1u);
	}
}
