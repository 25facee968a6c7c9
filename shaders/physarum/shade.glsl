// Colours the trail, at any scale.
#include "draw/picture.glsl"
#include "lib/terrain.glsl"
#include "physarum/extras.glsl"
#include "physarum/world.glsl"
#include "slime/levels.glsl"

#if SOFTWARE
layout(location = 14) flat in vec4 relayedLevels[2 * SPECIES]; // draw/relayed.glsl says why
#define levels relayedLevels
#endif

#include "slime/ramps.glsl"

READ(uint, trail)
READ(uint, visits)
READ(uint, memory)
READ(uint, plate)

const int ONE_TO_ONE = 0, MAGNIFIED = 1, REDUCED = 2, EXPOSED = 3;

// Sample is the slime at a place.
struct Sample {
	vec3 light;
	vec3 ground; // food, light and wall
	vec3 height; // from 0 to 1, and then its slopes
};

ivec2 confined(ivec2 cell) { return ivec2(inside(cell.x, WIDTH), inside(cell.y, HEIGHT)); }

// rememberedAt reads a mean of the last few steps. The buffer is a few zeros until a step has filled it.
uint rememberedAt(int index) { return max(load(memory, min(index, lengthOfBuffer(memory) - 1)), 1u) - 1u; }

// agentsIn is the count in a cell. Where a plate has been exposed, that takes its place.
float agentsIn(int index) {
	if (SAMPLING == EXPOSED) return 0.0;
	float count = float(int(load(visits, index)));
	return has(AFTERIMAGE) ? mix(count, float(int(rememberedAt(index))) / float(1u << REMEMBERED_FRACTION), extras.afterimage) : count;
}

// agentsUnder is the plate at a place, as a count to a cell. It holds one copy of a torus.
float agentsUnder(vec2 place, int kind) {
	vec2 along = place - picture.origin;
	ivec2 size = ivec2(picture.size), pixel = clamp(ivec2((BOUNCE ? along : mod(along, vec2(SIZE))) / picture.pixel), ivec2(0), size - 1);
	return float(load(plate, (kind * size.y + pixel.y) * size.x + pixel.x)) * extras.plateWorth;
}

// levelAt is 0 at black and 1 at white, in x; y is the same without the agents, which is smoother.
vec2 levelAt(ivec2 cell, int kind) {
	int index = kind * PLANE + indexOf(cell);
	float smoothed = float(int(load(trail, index))) * levels[2 * kind].x + levels[2 * kind].z;
	return vec2(smoothed + agentsIn(index) * levels[2 * kind].y, smoothed);
}

vec3 groundIn(ivec2 cell) { return unpackUnorm4x8(groundAt(cell)).rgb; }

// interpolated reads a quadratic spline through the levels, before they are coloured, which keeps edges crisp at any zoom.
Sample interpolated(vec2 place) {
	ivec2 centre = ivec2(floor(place));
	vec2 f = place - vec2(centre);
	vec2 weights[3] = vec2[](0.5 * (1.0 - f) * (1.0 - f), 0.5 + f * (1.0 - f), 0.5 * f * f);
	vec2 slopes[3] = vec2[](f - 1.0, 1.0 - 2.0 * f, f);
	ivec2 cells[3] = ivec2[](confined(centre - 1), confined(centre), confined(centre + 1));

	// A wall's cells hold no trail, and would give the slime beside them their steps. So they are left out of the spline.
	Sample s = Sample(vec3(0), vec3(0), vec3(0));
	vec3 taps[9], total = vec3(1e-6, 0, 0); // a cell's weight, and its slopes
	for (int y = 0; y < 3; y++) {
		for (int x = 0; x < 3; x++) {
			vec3 tap = vec3(weights[x].x * weights[y].y, slopes[x].x * weights[y].y, weights[x].x * slopes[y].y);
			vec3 ground = groundIn(ivec2(cells[x].x, cells[y].y));
			s.ground += tap.x * ground;
			taps[3 * y + x] = BARE || ground.b < 0.5 ? tap : vec3(0);
			total += taps[3 * y + x];
		}
	}
	if (BARE) total = vec3(1, 0, 0);
	for (int kind = 0; kind < SPECIES; kind++) {
		vec2 level = vec2(0), slope = vec2(0);
		for (int y = 0; y < 3; y++) {
			for (int x = 0; x < 3; x++) {
				vec2 tap = levelAt(ivec2(cells[x].x, cells[y].y), kind);
				level += taps[3 * y + x].x * tap;
				slope += taps[3 * y + x].yz * tap.y;
			}
		}
		level /= total.x;
		slope = (slope - total.yz * level.y) / total.x;
		if (SAMPLING == EXPOSED) level.x += agentsUnder(place, kind) * levels[2 * kind].y;
		vec4 colour = colourOf(level.x, kind);
		s.light += colour.rgb;
		// The surface is the root of the level, so that a faint vein is as round as a strong one.
		s.height += vec3(colour.a, slope * smoothstep(0.0, 0.03, level.y) * inversesqrt(max(level.y, 0.0) + 0.02));
	}
	return s;
}

Sample ofCell(ivec2 cell) {
	if (RELIEF) return interpolated(vec2(cell) + 0.5);
	cell = confined(cell);
	Sample s = Sample(vec3(0), groundIn(cell), vec3(0));
	for (int kind = 0; kind < SPECIES; kind++) {
		vec4 colour = colourOf(levelAt(cell, kind).x, kind);
		s.light += colour.rgb;
		s.height.x += colour.a;
	}
	return s;
}

// averaged weighs the cells under a pixel by how much of it they cover. It skips some only past eight to a side.
Sample averaged(vec2 place) {
	float stride = ceil(picture.pixel / 8.0), total = 0.0;
	vec2 low = (place - 0.5 * picture.pixel) / stride, high = (place + 0.5 * picture.pixel) / stride;
	Sample sum = Sample(vec3(0), vec3(0), vec3(0));
	for (float y = floor(low.y); y < high.y; y++) {
		for (float x = floor(low.x); x < high.x; x++) {
			vec2 covered = min(vec2(x, y) + 1.0, high) - max(vec2(x, y), low);
			float weight = covered.x * covered.y;
			Sample s = ofCell(ivec2(vec2(x, y) * stride));
			// What the eye averages is the share of light that passes, not its logarithm.
			sum = Sample(sum.light + weight * exp(-s.light), sum.ground + weight * s.ground, sum.height + weight * s.height);
			total += weight;
		}
	}
	return Sample(-log(sum.light / total), sum.ground / total, sum.height / total);
}

vec2 placeOf(vec2 pixel) { return picture.origin + pixel * picture.pixel; }

bool isOutside(vec2 place) { return BOUNCE && any(greaterThan(abs(2.0 * place - vec2(SIZE)), vec2(SIZE))); }
