// A rectangle on top of the picture, in pixels from the top left.
UNIFORMS(Overlay) {
	vec2 corner, extent, target;
	float bottomUp, opacity;
	float ring; // the width of the line, if it is the brush's outline and not a texture
} overlay;
