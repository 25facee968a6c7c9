// What the rich rule reads beyond the plain one: the twin of rules.Rich. As in slime/scents.glsl, a lean shader sets the switches.
#ifndef ZONES
#define ZONES rich.zoneCount
#define FLOWS rich.flowCount
#define FLOW_KINDS -1 // a bit for each kind that some flow has
#define WAVES 4
#define COASTS (rich.coasts != 0)
#define HOLDS true
#endif
#define LEAPS true

// Where species have grounds of their own, those follow the common one.
int groundStart;
#define GROUND_START groundStart

#include "lib/vector.glsl"
#include "physarum/area.glsl"
#include "physarum/rule.glsl"

const int UNSET = -0x7fffffff - 1;
const int WIND = 0, VORTEX = 1, NOISE = 2, CONTOURS = 3;

struct Zone {
	Area area;
	Character character;
};

struct Flow {
	Area area;
	ivec4 ripples[6];
	ivec2 centre, push;
	int kind, reach, churn, salt;
};

UNIFORMS(Rich) {
	int zoneCount, flowCount, coasts, ownGrounds;
	Character characters[8], brush;
	Zone zones[8];
	Flow flows[4];
} rich;

bool flowIs(int flow, int kind) { return FLOW_KINDS == (1 << kind) || ((FLOW_KINDS & (1 << kind)) != 0 && rich.flows[flow].kind == kind); }

// awayFrom is the way from a place to an agent: the shortest, on a torus.
ivec3 awayFrom(ivec2 place, Agent a) {
	const ivec2 WHOLE = SIZE << FRACTION;
	ivec2 way = a.place - place;
	if (!BOUNCE) way = ivec2(wrap(way.x + WHOLE.x / 2, WHOLE.x), wrap(way.y + WHOLE.y / 2, WHOLE.y)) - WHOLE / 2;
	return ivec3(way, 0);
}
