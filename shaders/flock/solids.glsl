// The twin of rules.Solids.
#include "flock/world.glsl"

const int SKIN = 64;

// awayFrom is the unit direction from a solid to a place, and the distance, which is 0 or less inside it.
ivec4 awayFrom(Solid s, ivec3 place) {
	ivec3 offset = place - s.centre, away = offset - clamp(offset, -s.extent, s.extent);
	if (s.kind == SCREEN) {
		// In line with the hole, the nearest part is its rim.
		ivec3 across = ivec3(0, offset.yz);
		away.yz = rounded(resized(across, UNIT) * (-max(0, s.radius - lengthOf(across)) >> 8), UNIT_FRACTION - 8).yz;
		if (across == ivec3(0)) away.y = s.radius;
	}
	return ivec4(resized(away, UNIT), lengthOf(away) - (s.kind == SCREEN ? 0 : s.radius));
}

bool touches(ivec3 place, int radius) {
	bool met = false;
	for (int i = 0; i < SOLID_COUNT; i++) met = met || awayFrom(solids[i], place).w <= radius;
	return met;
}

// slide cuts from a ball's move whatever would take it past the plane that touches each solid at its nearest point.
ivec3 slide(ivec3 from, ivec3 move, int radius) {
	bool within = false;
	for (int i = 0; i < SOLID_COUNT; i++) {
		ivec4 away = awayFrom(solids[i], from);
		within = within || away.w <= radius;
		int excess = -rounded(dotOf(away.xyz, move), UNIT_FRACTION) - max(away.w - radius - SKIN, 0);
		if (excess > 0 && away.w > 0) move += rounded(away.xyz * excess, UNIT_FRACTION);
	}
	return !within && touches(from + move, radius) ? ivec3(0) : move;
}
