// screenCorner is one of a triangle that covers the target.
vec4 screenCorner() { return vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }
