// Shows a premultiplied texture, pixel for pixel or at another size, or a ring that stands out on light and on dark.
#include "draw/overlay.glsl"

TEXTURE(source)

layout(location = 0) in vec2 within;
layout(location = 0) out vec4 colour;

// resized averages the part of the texture that a pixel covers, so that fine veins do not sparkle.
vec4 resized() {
	vec4 sum = vec4(0);
	for (float y = 0.5; y < overlay.taps; y++) {
		for (float x = 0.5; x < overlay.taps; x++) {
			sum += blendedPixelOf(source, (within - 0.5 + vec2(x, y) / overlay.taps) / overlay.extent);
		}
	}
	return sum / (overlay.taps * overlay.taps);
}

void main() {
	float off = abs(length(within - 0.5 * overlay.extent) - (0.5 * overlay.extent.x - 3.0 * overlay.ring));
	float line = clamp(0.5 * overlay.ring + 0.5 - off, 0.0, 1.0), shadow = clamp(1.3 * overlay.ring + 0.5 - off, 0.0, 1.0);
	if (overlay.taps > 0.0) {
		colour = resized();
	} else {
		colour = overlay.ring > 0.0 ? vec4(vec3(line), max(line, 0.5 * shadow)) : pixelOf(source, ivec2(within));
	}
	colour *= overlay.opacity;
}
