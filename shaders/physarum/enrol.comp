// Counts each parent whose child has won its cell. Those counts follow the dead's, and one scan ranks both.
#include "lib/compute.glsl"
#include "physarum/exclusion.glsl"

READ(uvec2, children)
READ(uint, cradles)
WRITE(uint, counts)

void run(int id) { store(counts, AGENTS + id, uint(load(cradles, cellOf(unpack(load(children, id), 0u))) == priority(uint(id)))); }
