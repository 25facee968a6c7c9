// A rectangle on top of the picture, in pixels from the top left.
UNIFORMS(Overlay) {
	vec2 corner, extent, target;
	float bottomUp, opacity;
	float ring; // the width of the line, if it is the brush's outline and not a texture
	float taps; // the samples along each side of a pixel, if the texture is shown at another size
} overlay;
