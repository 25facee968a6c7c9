// A Quad is four words on their way to an SSBO. Mesa's software renderer stores one number of one lane at a time,
// and moves the arithmetic that made it into that loop. Packed in pairs, words take half the stores and leave the arithmetic be.
#if SOFTWARE && defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#define Quad u64vec2
Quad quadOf(uvec4 words) { return Quad(packUint2x32(words.xy), packUint2x32(words.zw)); }
#else
#define Quad uvec4
Quad quadOf(uvec4 words) { return words; }
#endif
