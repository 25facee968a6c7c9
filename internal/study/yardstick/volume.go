//go:build cgo && linux

package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/go-gl/gl/v4.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

const volumeShared = `
const uint N = %du;
const ivec3 SIZE = ivec3(%d, %d, %d);
struct Agent { vec4 place, heading; }; // the fourth number of the place is a random state
layout(std430, binding = 0) buffer Agents { Agent agents[]; };
layout(r32f, binding = 0) uniform image3D trail;
layout(r32f, binding = 1) uniform image3D across;
layout(r32f, binding = 2) uniform image3D down;
layout(r32ui, binding = 3) uniform uimage3D visits;
ivec3 wrap(ivec3 p) { return p + SIZE * (ivec3(lessThan(p, ivec3(0))) - ivec3(greaterThanEqual(p, SIZE))); }
`

const volumeMove = `
layout(local_size_x = 256) in;
float smell(vec3 p) { return imageLoad(trail, wrap(ivec3(floor(p)))).r; }
void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i >= N) return;
	vec3 p = agents[i].place.xyz, h = agents[i].heading.xyz;
	float dice = fract(agents[i].place.w * 97.0 + 0.618);
	vec3 a = normalize(cross(h, abs(h.x) < 0.7 ? vec3(1, 0, 0) : vec3(0, 1, 0)));
	vec3 u = a * cos(6.2831853 * dice) + cross(h, a) * sin(6.2831853 * dice), v = cross(h, u);
	vec3 sides[4] = vec3[](u, -u, v, -v), next = h;
	float best = smell(p + 9.0 * h);
	for (int k = 0; k < 4; k++) {
		float scent = smell(p + 9.0 * (h * cos(radians(22.5)) + sides[k] * sin(radians(22.5))));
		if (scent > best) {
			best = scent;
			next = h * cos(radians(45.0)) + sides[k] * sin(radians(45.0));
		}
	}
	next = normalize(next);
	agents[i] = Agent(vec4(mod(p + next, vec3(SIZE)), dice), vec4(next, 0));
}`

const volumeDeposit = `
layout(local_size_x = 256) in;
void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i < N) imageAtomicAdd(visits, wrap(ivec3(agents[i].place.xyz)), 1u);
}`

// volumeBlur is one axis of the blur, given what a cell reads, the axis, and what is done with the mean.
const volumeBlur = `
layout(local_size_x = 32, local_size_y = 4, local_size_z = 2) in;
float at(ivec3 p) { p = wrap(p); return %s; }
void main() {
	ivec3 p = ivec3(gl_GlobalInvocationID), axis = ivec3(%s);
	if (any(greaterThanEqual(p, SIZE))) return;
	vec4 mean = vec4((at(p - axis) + at(p) + at(p + axis)) / 3.0);
	%s
}`

// volume does the work of volume.toml in five passes over unsorted agents.
func volume(n, w, h, d int) func() {
	random := rand.New(rand.NewPCG(1, 1))
	normal := func() float32 { return float32(random.NormFloat64()) }
	agents := make([]float32, 0, 8*n)
	for range n {
		way := mgl32.Vec3{normal(), normal(), normal()}.Normalize()
		agents = append(agents, random.Float32()*float32(w), random.Float32()*float32(h), random.Float32()*float32(d), random.Float32(), way[0], way[1], way[2], 0)
	}
	storage(0, agents)
	for unit := range uint32(3) {
		cube(unit, w, h, d, gl.R32F, gl.RED, gl.FLOAT)
	}
	cube(3, w, h, d, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT)

	shared := fmt.Sprintf(volumeShared, n, w, h, d)
	blur := func(read, axis, write string) func() {
		return pass(shared+fmt.Sprintf(volumeBlur, read, axis, write), groups(w, 32), groups(h, 4), groups(d, 2))
	}
	return sequence(
		pass(shared+volumeMove, groups(n, 256), 1, 1),
		pass(shared+volumeDeposit, groups(n, 256), 1, 1),
		blur("imageLoad(trail, p).r + 5.0 * float(imageLoad(visits, p).r)", "1, 0, 0", "imageStore(across, p, mean);"),
		blur("imageLoad(across, p).r", "0, 1, 0", "imageStore(down, p, mean);"),
		blur("imageLoad(down, p).r", "0, 0, 1", "imageStore(trail, p, 0.9 * mean); imageStore(visits, p, uvec4(0));"),
	)
}

// cube binds a zeroed one-channel texture of three dimensions.
func cube(unit uint32, w, h, d int, format, channels, kind uint32) {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_3D, texture)
	gl.TexStorage3D(gl.TEXTURE_3D, 1, format, int32(w), int32(h), int32(d))
	gl.TexSubImage3D(gl.TEXTURE_3D, 0, 0, 0, 0, int32(w), int32(h), int32(d), channels, kind, gl.Ptr(make([]uint32, w*h*d)))
	gl.BindImageTexture(unit, texture, 0, true, 0, gl.READ_WRITE, format)
}
