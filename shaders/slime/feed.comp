// Has each crumb feed its cell. No two have the same one.
#include "lib/compute.glsl"
#include "slime/trail.glsl"

READ(uvec2, crumbs)
UPDATE(uint, trail)

void run(int i) {
	uvec2 crumb = load(crumbs, i);
	int cell = stored(int(crumb.x));
	store(trail, cell, fed(load(trail, cell), crumb.y, cell / PLANE));
}
