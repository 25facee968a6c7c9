// The twelve edges of a 3D world. They fade as the camera starts to follow the flock, long before it could pass one.
#include "flock/line.glsl"

void main() {
	int edge = gl_VertexID / 6, axis = edge / 4;
	vec3 from = vec3(0, edge & 1, (edge >> 1) & 1), to = vec3(1, from.yz), size = inUnits(grid.size);
	from = axis == 0 ? from : axis == 1 ? from.zxy : from.yzx;
	to = axis == 0 ? to : axis == 1 ? to.zxy : to.yzx;
	vec3 glow = 0.4 * picture.scenery * lightOf(picture.wall.rgb) * mix(1.0, 0.2, picture.paper) * max(1.0 - 4.0 * stage.follow, 0.0);
	line(project(from * size), project(to * size), vec2(picture.size.y / 900.0), glow, glow);
}
