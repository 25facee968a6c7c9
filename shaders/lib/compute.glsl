// Every compute pass is a loop over a range of items, one invocation to each. The includer defines run.
layout(local_size_x = GROUP) in;

// The first item of this dispatch, and the end of the range.
DECLARE_SPAN

void run(int item);

// ALL_FOUR does a part of some work for each i up to 4. Parts that are done so wait for memory together. A compiler might not unroll a loop.
#define ALL_FOUR(part) { const int i = 0; part; } { const int i = 1; part; } { const int i = 2; part; } { const int i = 3; part; }

void main() {
	uint item = span.x + gl_GlobalInvocationID.x;
#if SOFTWARE
	// Inside any branch, Mesa's software renderer reads uniforms a lane at a time. So there is no branch here:
	// an invocation past the end does item 0, and lib/buffers.glsl drops what it writes.
	inRange = item < span.y;
	run(inRange ? int(item) : 0);
#else
	if (item < span.y) run(int(item));
#endif
}
