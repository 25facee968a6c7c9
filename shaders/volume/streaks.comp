// Draws each agent as a streak along its heading, which is finer than any cell.
#include "volume/plate.glsl"

READ(uvec4, agents)

void run(int i) {
	Agent a = unpack(load(agents, i), 0u);
	vec3 place = vec3(a.place) / float(1 << FRACTION), reach = vec3(a.heading) / float(1 << UNIT_FRACTION) * 0.4 * stage.thickness;
	vec4 seen = project(place);
	vec2 from = project(place - reach).xy, to = project(place + reach).xy;
	int points = clamp(int(ceil(distance(from, to))), 1, 48);
	if (outside(place + reach) > 0.0 || outside(place - reach) > 0.0) return;
	// Each stands for as much slime as its share of the agents does, but a stray one is faint.
	float light = stage.streaks * seen.w * seen.w * showing(place, seen) * litBy(daylightAt(place)) * (0.03 + rampOfRoot(rootAt(place)).a) / float(points);
	for (int point = 0; point < points; point++) expose(mix(from, to, (float(point) + 0.5) / float(points)), 0, light);
}
