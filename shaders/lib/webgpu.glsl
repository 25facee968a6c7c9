// What WebGPU lacks, or has in another way. Its shaders are Vulkan's GLSL, on their way to WGSL.
#ifdef VULKAN

#define gl_VertexID gl_VertexIndex

// WGSL has no wide product, so the high half is made of 16-bit parts. Both take a number or a vector.
#define WIDE_PRODUCT(type) \
	void wideProduct(type a, type b, out type high, out type low) { \
		type middle = (a >> 16) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16); \
		high = (a >> 16) * (b >> 16) + (middle >> 16) + (((a & 0xffffu) * (b >> 16) + (middle & 0xffffu)) >> 16); \
		low = a * b; \
	}
WIDE_PRODUCT(uint)
WIDE_PRODUCT(uvec3)
WIDE_PRODUCT(uvec4)

void wideProduct(int a, int b, out int high, out int low) {
	uint top, bottom;
	wideProduct(uint(a), uint(b), top, bottom);
	high = int(top) - ((a >> 31) & b) - ((b >> 31) & a);
	low = int(bottom);
}

#define umulExtended wideProduct
#define imulExtended wideProduct

// WebGPU counts rows from the other end, and its depth is from 0 to 1, where OpenGL's is from −1.
#ifdef VERTEX
void placeVertex();

void main() {
	placeVertex();
	gl_Position.yz = vec2(-gl_Position.y, 0.5 * (gl_Position.z + gl_Position.w));
}
#define main placeVertex
#endif

#endif
