// A patch round each person, for the map of density.
#include "draw/quad.glsl"
#include "crowd/person.glsl"
#include "flock/stage.glsl"

layout(location = 0) out vec2 within;

void main() {
	const float REACH = 1.2; // metres, as in heat.frag
	Person p = loadPerson(gl_VertexID / 6);
	within = quadCorner();
	gl_Position = p.stage != INSIDE ? NOWHERE : onCanvas(project(inUnits(p.place) + vec3(REACH * within, 0)).xy, 0.5);
}
