// The twin of rules.Person, and how people lie in their buffer: two uvec4 each, in the order of their ids.
READ(uvec4, people)

const int AWAITED = 0, INSIDE = 1, LEAVING = 2, GONE = 3;
const uint STRANDED = 1u;

struct Person {
	ivec3 place, velocity;
	int species, stage;
	uint entered, left;
	ivec3 way, beyond;
	uint toGo;
};

ivec3 unpacked(uint halves) { return ivec3(ivec2(halves << 16, halves) >> 16, 0); }

Person personOf(uvec4 first, uvec4 second) {
	return Person(ivec3(first.xy, 0), unpacked(first.z), int(first.w & 7u), int((first.w >> 3) & 3u), first.w >> 5,
		second.x, unpacked(second.y), unpacked(second.z), second.w);
}

Person loadPerson(int id) { return personOf(load(people, 2 * id), load(people, 2 * id + 1)); }
