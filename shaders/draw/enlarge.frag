// Shows a finished picture at a larger size.
#include "draw/overlay.glsl"

TEXTURE(source)

layout(location = 0) in vec2 within;
layout(location = 0) out vec4 colour;

void main() { colour = blendedPixelOf(source, within / overlay.extent); }
