// Every compute pass is a loop over a range of items, one invocation to each.
#include "lib/store.glsl"
#include "lib/fetch.glsl"

layout(local_size_x = GROUP) in;

// The first item of this dispatch, and the end of the range.
uniform uvec2 span;

// Inside any branch, Mesa's software renderer reads uniforms a lane at a time. So in a pass that defines GUARDED,
// the invocations past the end do item 0 there, and write nothing unless they are due.
bool due = true;

void run(int item);

void main() {
	uint item = span.x + gl_GlobalInvocationID.x;
#if SOFTWARE && defined(GUARDED)
	due = item < span.y;
	run(due ? int(item) : 0);
#else
	if (item < span.y) run(int(item));
#endif
}
