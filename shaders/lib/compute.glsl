// Every compute pass is a loop over a range of items, one invocation to each.
#include "lib/fetch.glsl"

layout(local_size_x = GROUP) in;

// The first item of this dispatch, and the end of the range.
uniform uvec2 span;

void run(int item);

void main() {
	uint item = span.x + gl_GlobalInvocationID.x;
	if (item < span.y) run(int(item));
}
