// Adds an agent's deposit to the trail, and its visit to the trace. A volume has many more cells than agents, so no pass over the cells reads visits.
// The next such pass cuts each sum back to its cap. Whoever makes a sum overflow raises it to the cap again, so that the order makes no difference.
// Where the deposit SATURATES, the agent only counts its visit, and saturate.comp follows.
#include "lib/compute.glsl"
#include "slime/trail.glsl"
#include "volume/world.glsl"

READ(uvec4, agents)
READ(uint, tags)
COUNT(uint, trail)
COUNT(uint, trace)
COUNT(uint, visits)
WRITE(uint, ranks)

void run(int i) {
	Agent a = unpack(load(agents, i), load(tags, i));
	int cell = cellOf(a);
	uint visit = uint(!a.stopped), deposit = visit * species[a.species].deposit, mark = visit << TRACE_FRACTION;
	if (SATURATES) {
		store(ranks, i, addTo(visits, cell, visit) | uint(a.stopped));
	} else if (addTo(trail, cell, deposit) > ~deposit) {
		raiseTo(trail, cell, cap);
	}
	if (TRACED && addTo(trace, cell, mark) > ~mark) raiseTo(trace, cell, TRACE_CAP);
}
