// Adds each agent to a plate that has the picture's own resolution, as a streak along its heading that is a cell long.
#include "draw/picture.glsl"
#include "lib/compute.glsl"
#include "physarum/world.glsl"

READ(uvec2, agents)
READ(uint, tags)
COUNT(uint, plate)

void run(int i) {
	if (isDead(load(tags, i))) return;
	Agent a = unpack(load(agents, i), load(tags, i));
	vec2 place = (vec2(a.place) + 0.5) / float(1 << FRACTION) - picture.origin, ahead = vec2(direction(a.heading)) / float(1 << UNIT_FRACTION);
	ivec2 size = ivec2(picture.size);
	for (int point = 0; point < POINTS; point++) {
		vec2 along = place + ahead * ((float(point) + 0.5) / float(POINTS) - 0.5);
		ivec2 pixel = ivec2(floor((BOUNCE ? along : mod(along, vec2(SIZE))) / picture.pixel));
		if (all(lessThan(uvec2(pixel), uvec2(size)))) addTo(plate, (a.species * size.y + pixel.y) * size.x + pixel.x, 1u);
	}
}
