// word reads one word of a buffer that device.Buffer.Singly bound. Mesa's software renderer fetches
// 32-bit texels with a gather instruction, which costs several times the plain loads that it uses for wider ones.
uint word(usamplerBuffer words, int index) {
#if SOFTWARE
	uvec2 pair = texelFetch(words, index >> 1).xy;
	return (index & 1) == 0 ? pair.x : pair.y;
#else
	return texelFetch(words, index).r;
#endif
}

int wordsIn(usamplerBuffer words) { return textureSize(words) << SOFTWARE; }
