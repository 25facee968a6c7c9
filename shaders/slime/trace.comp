// Lets four cells of the trace fade. In a flat world it first counts their visits, which a volume's agents have done.
#include "lib/compute.glsl"
#include "slime/trail.glsl"

READ(uvec4, trace)
READ(uvec4, visits)
WRITE(uvec4, next)

void run(int quad) { store(next, quad, decayed(traced(load(trace, quad), AXES == 2 ? load(visits, quad) : uvec4(0)), traceKeep)); }
