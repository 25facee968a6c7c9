//go:build cgo && linux

package main

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/go-gl/gl/v4.3-core/gl"
)

const physarumShared = `
const uint N = %du;
const ivec2 SIZE = ivec2(%d, %d);
layout(std430, binding = 0) buffer Agents { vec4 agents[]; }; // x, y, heading, random state
layout(r32f, binding = 0) uniform image2D trail;
layout(r32f, binding = 1) uniform image2D halfway;
layout(r32ui, binding = 2) uniform uimage2D visits;
ivec2 wrap(ivec2 p) { return p + SIZE * (ivec2(lessThan(p, ivec2(0))) - ivec2(greaterThanEqual(p, SIZE))); }
`

const senseRotate = `
layout(local_size_x = 256) in;
float smell(vec2 p, float a) {
	return imageLoad(trail, wrap(ivec2(floor(p + 9.0 * vec2(cos(a), sin(a)))))).r;
}
void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i >= N) return;
	vec4 a = agents[i];
	a.w = fract(a.w * 97.0 + 0.618);
	float front = smell(a.xy, a.z);
	float left = smell(a.xy, a.z - radians(22.5)), right = smell(a.xy, a.z + radians(22.5));
	if (front < left || front < right)
		a.z += radians(45.0) * (left > right ? -1.0 : right > left ? 1.0 : 2.0 * a.w - 1.0);
	a.xy = mod(a.xy + vec2(cos(a.z), sin(a.z)), vec2(SIZE));
	agents[i] = a;
}`

const deposit = `
layout(local_size_x = 256) in;
void main() {
	uint i = gl_GlobalInvocationID.x;
	if (i < N) imageAtomicAdd(visits, wrap(ivec2(agents[i].xy)), 1u);
}`

const blurAcross = `
layout(local_size_x = 16, local_size_y = 16) in;
float at(ivec2 p) { p = wrap(p); return imageLoad(trail, p).r + 5.0 * float(imageLoad(visits, p).r); }
void main() {
	ivec2 p = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(p, SIZE))) return;
	imageStore(halfway, p, vec4((at(p - ivec2(1, 0)) + at(p) + at(p + ivec2(1, 0))) / 3.0));
}`

const blurDownAndDecay = `
layout(local_size_x = 16, local_size_y = 16) in;
float at(ivec2 p) { return imageLoad(halfway, wrap(p)).r; }
void main() {
	ivec2 p = ivec2(gl_GlobalInvocationID.xy);
	if (any(greaterThanEqual(p, SIZE))) return;
	imageStore(trail, p, vec4(0.9 * (at(p - ivec2(0, 1)) + at(p) + at(p + ivec2(0, 1))) / 3.0));
	imageStore(visits, p, uvec4(0));
}`

// physarum does the work of physarum.toml in four passes over unsorted agents.
func physarum(n, w, h int) func() {
	random := rand.New(rand.NewPCG(1, 1))
	agents := make([]float32, 0, 4*n)
	for range n {
		agents = append(agents, random.Float32()*float32(w), random.Float32()*float32(h),
			random.Float32()*2*math.Pi, random.Float32())
	}
	storage(0, agents)
	image(0, w, h, gl.R32F, gl.RED, gl.FLOAT)
	image(1, w, h, gl.R32F, gl.RED, gl.FLOAT)
	image(2, w, h, gl.R32UI, gl.RED_INTEGER, gl.UNSIGNED_INT)

	shared := fmt.Sprintf(physarumShared, n, w, h)
	return sequence(
		pass(shared+senseRotate, groups(n, 256), 1, 1),
		pass(shared+deposit, groups(n, 256), 1, 1),
		pass(shared+blurAcross, groups(w, 16), groups(h, 16), 1),
		pass(shared+blurDownAndDecay, groups(w, 16), groups(h, 16), 1),
	)
}

// image binds a zeroed one-channel texture.
func image(unit uint32, w, h int, format, channels, kind uint32) {
	var texture uint32
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexStorage2D(gl.TEXTURE_2D, 1, format, int32(w), int32(h))
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, int32(w), int32(h), channels, kind, gl.Ptr(make([]uint32, w*h)))
	gl.BindImageTexture(unit, texture, 0, false, 0, gl.READ_WRITE, format)
}

func sequence(passes ...func()) func() {
	return func() {
		for _, run := range passes {
			run()
		}
	}
}
