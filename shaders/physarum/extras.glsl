// What a look can add to the plain picture of slime. EXTRAS has a bit for each part that a shader draws, and a general one has them all.
#include "physarum/area.glsl"

const int AFTERIMAGE = 1, SHADING = 2, GROWTH = 4, HEADINGS = 8, ZONE_HUES = 16, PHOTO = 32;

UNIFORMS(Extras) {
	float afterimage, shading;
	float growth, headings; // the hue's turns, in radians
	float plateWorth;       // the agents to a cell that a unit on the plate stands for
	int zoneCount;
	vec4 hues[2];
	Area zones[8];
} extras;

bool has(int part) { return (EXTRAS & part) != 0; }
