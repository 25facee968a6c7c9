// The only way in which a shader reaches a buffer or a texture. Every shader has this file before its own text.
//
// A shader declares each resource at the start of a line, outside any #if, and its pass in Go binds one by that name.
// The type of a buffer's elements is uint, uvec2 or uvec4. A picture is a TEXTURE(name).
#define READ(type, name) DECLARE_##name           // load
#define READ_SCATTERED(type, name) DECLARE_##name // load, single words from all over it
#define READ_IN_LOOP(type, name) DECLARE_##name   // load, in a pass's innermost loop
#define WRITE(type, name) DECLARE_##name          // store
#define UPDATE(type, name) DECLARE_##name         // load and then store, each invocation its own elements
#define COUNT(type, name) DECLARE_##name          // addTo and raiseTo, from any invocation
#define UNIFORMS(name) layout(std140, binding = SLOT_##name) uniform name

#define load(name, i) load_##name(i)
#define store(name, i, value) store_##name(i, value)
#define addTo(name, i, amount) add_##name(i, amount) // gives what was there before
#define raiseTo(name, i, least) raise_##name(i, least)
#define lengthOfBuffer(name) length_##name()

#define pixelOf(name, at) texelFetch(SAMPLED(name), at, 0)
#define blendedPixelOf(name, share) textureLod(SAMPLED(name), share, 0.0)
#define sizeOfTexture(name) textureSize(SAMPLED(name), 0)

// The rest is the drivers' habits.

// WebGPU keeps a texture apart from its sampler, and has no uniform outside a block. Its second set has those that no pass names.
#ifdef VULKAN
layout(set = 1, binding = 0) uniform sampler blending;
#define TEXTURE(name) layout(binding = SLOT_##name) uniform texture2D name##_texture;
#define SAMPLED(name) sampler2D(name##_texture, blending)
#define DECLARE_SPAN layout(set = 1, binding = 1) uniform Span { uvec2 span; };
#else
#define TEXTURE(name) layout(binding = SLOT_##name) uniform sampler2D name##_texture;
#define SAMPLED(name) name##_texture
#define DECLARE_SPAN uniform uvec2 span;
#endif

// For each buffer, package device defines DECLARE_name as one of the forms below.

// The plain forms, which are all that WebGPU has. A GPU also reads scattered words fastest in this way.
#define STORAGE(access, type, name, slot) layout(std430, binding = slot) access buffer name##_block { type name##_items[]; };

#define READ_STORAGE(type, texel, name, slot) STORAGE(readonly, type, name, slot) \
	type load_##name(int i) { return name##_items[i]; } \
	int length_##name() { return name##_items.length(); }

#define WRITE_STORAGE(type, texel, name, slot) STORAGE(writeonly, type, name, slot) \
	void store_##name(int i, type value) { if (inRange) name##_items[i] = value; }

#define UPDATE_STORAGE(type, texel, name, slot) STORAGE(restrict, type, name, slot) \
	type load_##name(int i) { return name##_items[i]; } \
	void store_##name(int i, type value) { if (inRange) name##_items[i] = value; }

// Mesa's software renderer would do the arithmetic that made an atomic's index again for each lane, but not if it ends in an abs.
#define SETTLED(i) (SOFTWARE == 1 ? abs(i) : (i))

#define COUNT_STORAGE(type, texel, name, slot) STORAGE(restrict, type, name, slot) \
	uint add_##name(int i, uint amount) { return inRange ? atomicAdd(name##_items[SETTLED(i)], amount) : 0u; } \
	void raise_##name(int i, uint least) { if (inRange) atomicMax(name##_items[SETTLED(i)], least); }

// Mesa's software renderer reads a buffer texture a vector at a time, and storage a lane at a time. An H100 too reads boids faster so.
#define READ_TEXELS(type, texel, name, slot) layout(binding = slot) uniform usamplerBuffer name##_texels; \
	type load_##name(int i) { return type(texelFetch(name##_texels, i)); } \
	int length_##name() { return textureSize(name##_texels); }

// That renderer fetches a 32-bit texel with a gather instruction, which costs several times the plain loads that it uses for a pair.
#define READ_PAIRED(type, texel, name, slot) layout(binding = slot) uniform usamplerBuffer name##_texels; \
	uint load_##name(int i) { uvec2 pair = texelFetch(name##_texels, i >> 1).xy; return (i & 1) == 0 ? pair.x : pair.y; } \
	int length_##name() { return 2 * textureSize(name##_texels); }

// It inlines a load from an image, where a fetch from a texture is a call that spills every register.
#define READ_IMAGE(type, texel, name, slot) layout(texel, binding = slot) readonly uniform uimageBuffer name##_image; \
	type load_##name(int i) { return type(imageLoad(name##_image, i)); }

// It stores one number of one lane at a time, and moves the arithmetic that made the number into that loop.
// Packed in pairs, words take half the stores, and their arithmetic stays where it was.
#if SOFTWARE && defined(GL_ARB_gpu_shader_int64)
#extension GL_ARB_gpu_shader_int64 : require
#define WRITE_PAIRED(type, texel, name, slot) STORAGE(writeonly, u64vec2, name, slot) \
	void store_##name(int i, uvec4 value) { if (inRange) name##_items[i] = u64vec2(packUint2x32(value.xy), packUint2x32(value.zw)); }
#else
#define WRITE_PAIRED(type, texel, name, slot) WRITE_STORAGE(type, texel, name, slot)
#endif

// It updates a buffer fastest through two views at once, one for each of those habits.
#define UPDATE_TEXELS(type, texel, name, slot) READ_TEXELS(type, texel, name, slot) WRITE_STORAGE(type, texel, name, slot)
#define UPDATE_PAIRED(type, texel, name, slot) READ_TEXELS(type, texel, name, slot) WRITE_PAIRED(type, texel, name, slot)

// An image can be larger than storage, so it holds the largest worlds. The max changes no value, and keeps its arithmetic out of that loop.
#define WRITE_IMAGE(type, texel, name, slot) layout(texel, binding = slot) writeonly uniform uimageBuffer name##_image; \
	void store_##name(int i, type value) { if (inRange) imageStore(name##_image, i, max(asTexel(value), uint(i) >> 31)); }

#define UPDATE_IMAGE(type, texel, name, slot) layout(texel, binding = slot) restrict uniform uimageBuffer name##_image; \
	type load_##name(int i) { return type(imageLoad(name##_image, i)); } \
	void store_##name(int i, type value) { if (inRange) imageStore(name##_image, i, asTexel(value)); }

#define COUNT_IMAGE(type, texel, name, slot) layout(texel, binding = slot) uniform uimageBuffer name##_image; \
	uint add_##name(int i, uint amount) { return inRange ? imageAtomicAdd(name##_image, i, amount) : 0u; } \
	void raise_##name(int i, uint least) { if (inRange) imageAtomicMax(name##_image, i, least); }

#include "lib/webgpu.glsl"

uvec4 asTexel(uint value) { return uvec4(value); }
uvec4 asTexel(uvec2 value) { return value.xyxy; }
uvec4 asTexel(uvec4 value) { return value; }

// inRange is false in an invocation that must write nothing. lib/compute.glsl says when.
bool inRange = true;
