// Draws each agent as a streak along its heading, which is finer than any cell.
#include "volume/plate.glsl"

READ(uvec4, agents)

void run(int i) {
	Agent a = unpack(load(agents, i), 0u);
	vec3 place = vec3(a.place) / float(1 << FRACTION), reach = vec3(a.heading) / float(1 << UNIT_FRACTION) * 0.4 * stage.thickness;
	vec4 seen = project(place);
	vec2 from = project(place - reach).xy, to = project(place + reach).xy;
	// Under a close zoom, only the middle of a streak is drawn.
	float whole = max(ceil(distance(from, to)), 1.0), shown = min(whole, max(ceil(picture.size.y / 16.0), 48.0));
	if (outside(place + reach) > 0.0 || outside(place - reach) > 0.0) return;
	// Each stands for as much slime as its share of the agents does, but a stray one is faint.
	float light = stage.streaks * seen.w * seen.w * showing(place, seen) * litBy(daylightAt(place)) * (0.03 + rampOfRoot(rootAt(place)).a) / shown;
	for (float point = 0.5; point < shown; point++) expose(mix(from, to, 0.5 + (point - 0.5 * shown) / whole), 0, light);
}
