// Every compute pass is a loop over a range of items, one invocation to each.
#include "lib/store.glsl"
#include "lib/fetch.glsl"

layout(local_size_x = GROUP) in;

// The first item of this dispatch, and the end of the range.
uniform uvec2 span;

// Inside any branch, Mesa's software renderer reads uniforms a lane at a time. On that renderer, a pass that defines
// GUARDED has no branch here: invocations past the end do item 0, and the pass must test due before it writes.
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
