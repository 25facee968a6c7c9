// The inverse of loadPerson.
#include "crowd/person.glsl"

WRITE(uvec4, next)

uint inHalves(ivec3 v) { return uint((v.x & 0xffff) | (v.y << 16)); }

void storePerson(int id, Person p) {
	store(next, 2 * id, uvec4(p.place.xy, inHalves(p.velocity), uint(p.species | (p.stage << 3)) | (p.entered << 5)));
	store(next, 2 * id + 1, uvec4(p.left, inHalves(p.way), inHalves(p.beyond), p.toGo));
}
