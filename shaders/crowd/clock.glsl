// The clock is a row of characters at the top of the picture: "000:00.0 0000000 inside".
#include "flock/stage.glsl"

TEXTURE(atlas)

const int CHARACTERS = 24, GLYPHS = 19;

ivec2 glyphSize() { return sizeOfTexture(atlas) / ivec2(GLYPHS, 1); }
