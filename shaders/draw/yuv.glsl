// Turns a finished picture into BT.709 with the limited range, in integers, so that every driver gives the same bytes. A fragment makes four.
TEXTURE(source)

layout(location = 0) out vec4 bytes;

// levels repeats the last row and column, for a side that is odd.
ivec3 levels(ivec2 at) { return ivec3(pixelOf(source, min(at, sizeOfTexture(source) - 1)).rgb * 255.0 + 0.5); }

int weighed(ivec3 colour, ivec3 weights) { return colour.r * weights.r + colour.g * weights.g + colour.b * weights.b; }
