// Shows a finished picture pixel for pixel.
TEXTURE(layer)

layout(location = 0) out vec4 colour;

void main() { colour = pixelOf(layer, ivec2(gl_FragCoord.xy)); }
