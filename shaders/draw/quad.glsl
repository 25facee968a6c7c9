// quadCorner is this vertex's corner of a square from −1 to 1, drawn as two triangles.
vec2 quadCorner() {
	int vertex = gl_VertexID % 6;
	return vec2((0x32 >> vertex) & 1, (0x2c >> vertex) & 1) * 2.0 - 1.0;
}
