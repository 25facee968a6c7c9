// Draws each crumb of food as a star, somewhere in its cell. A heavy one is wider and brighter.
#include "volume/plate.glsl"

READ(uvec2, crumbs)

void run(int i) {
	uvec2 crumb = load(crumbs, i);
	int cell = int(crumb.x) % (WIDTH * STACK);
	vec3 place = vec3(cell % WIDTH, cell / WIDTH % HEIGHT, cell / (WIDTH * HEIGHT)) + unpackUnorm4x8(hash(uint(cell))).xyz;
	vec4 seen = project(place);
	float weight = sqrt(float(crumb.y) / 2147483648.0), wanted = min((0.04 + 0.09 * weight) * seen.w * stage.thickness, 8.0), radius = max(wanted, 0.7);
	float light = 14.0 * picture.scenery * weight * showing(place, seen) * wanted * wanted / (radius * radius);
	int reach = int(2.0 * radius + 0.5), side = 2 * reach + 1;
	for (int tap = 0; tap < side * side; tap++) {
		vec2 pixel = floor(seen.xy) + vec2(tap % side - reach, tap / side - reach) + 0.5, off = (pixel - seen.xy) / radius;
		expose(pixel, 1, light * (exp(-dot(off, off)) - 0.018));
	}
}
