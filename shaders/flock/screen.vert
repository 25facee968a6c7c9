// A wall with an opening, as a pane of glass right across the world.
#include "draw/quad.glsl"
#include "flock/stage.glsl"

layout(location = 0) out vec2 fromHole; // in its radii

void main() {
	Solid s = solids[gl_VertexID / 6];
	vec3 place = vec3(inUnits(s.centre).x, (0.5 + 0.5 * quadCorner()) * inUnits(grid.size).yz);
	vec4 at = project(place);
	fromHole = (place - inUnits(s.centre)).yz / max(inUnits(ivec3(s.radius)).x, 1e-3);
	gl_Position = s.kind == SCREEN ? onCanvas(at.xy, at.z) / at.w : NOWHERE;
}
