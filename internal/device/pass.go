package device

import (
	"math"

	"github.com/throng/throng/internal/msg"
)

// groupOf is the invocations in each work group of a compute pass.
func (d *Device) groupOf(s Shader) int {
	if s.few && d.Shape == ForSoftware {
		return 16
	}
	return 128
}

// Work is the size of a compute pass.
type Work struct {
	Items int
	// Bytes is the least that the pass must read and write, for the stopwatch.
	Bytes int64
}

// Each is the work of items that each move the same number of bytes.
func Each(items, bytes int) Work { return Work{items, int64(items) * int64(bytes)} }

// Run runs a compute pass. The bindings must name all that the shader declares, and nothing else.
func (d *Device) Run(shader Shader, work Work, bindings ...Binding) {
	p, built, ok := d.prepare(shader, bindings)
	switch {
	case !ok:
	case d.precompiling:
		d.driver.Dispatch(built, 1, 0, 0, d.resources)
	default:
		d.stopwatch.start()
		group := d.groupOf(shader)
		for first := 0; first < work.Items; first += d.Limits.Groups * group {
			d.driver.Dispatch(built, min((work.Items-first+group-1)/group, d.Limits.Groups), first, work.Items, d.resources)
		}
		d.stopwatch.stop(p.name, work.Bytes)
	}
}

// Blend is how a fragment joins what is on the target.
type Blend int

// The blends.
const (
	Replace  Blend = iota
	Add            // light on light
	Over           // a premultiplied colour on top
	Under          // a premultiplied colour, as far as it shows through what is there
	Dissolve       // Call.Share of the fragment, and the rest of what was there
)

// Depth is how a draw uses the depth buffer.
type Depth int

// The uses of depth.
const (
	Flat   Depth = iota // not at all
	Behind              // hidden by what is solid
	Solid               // hidden, and hiding
)

// Call is one draw. Its vertex shader makes the triangles from the number of each vertex.
type Call struct {
	Triangles int
	Blend     Blend
	Share     float32
	Depth     Depth
	// Columns, unless it is zero, is the range of x that may be drawn on.
	Columns [2]int
	// Trial means that it is only to have the program finished. A driver that can do that in the background need draw nothing.
	Trial bool
}

// Draw draws triangles. The bindings must name all that the shaders declare, and nothing else.
func (d *Device) Draw(shader Shader, target *Target, call Call, bindings ...Binding) {
	switch {
	case d.precompiling:
		call.Triangles, call.Columns, call.Trial = 1, [2]int{0, 1}, true
	case call.Triangles == 0:
		return
	case call.Triangles > math.MaxInt32/3:
		d.fail(msg.Inputf("this picture needs %s triangles, which is more than a GPU draws at once; try fewer --agents", msg.Count(call.Triangles)))
		return
	case d.Unwatched:
		call.Columns = [2]int{0, 1}
	}
	if p, built, ok := d.prepare(shader, bindings); ok {
		d.stopwatch.start()
		d.driver.Draw(built, target.native, call, d.resources)
		d.stopwatch.stop(p.name, 0)
	}
}

// Precompile compiles the passes that a function runs. Drivers finish a program only when it first runs, so they do run:
// a compute pass over no items, and a draw on one column of its target. From then on, Ready steers round the compiler.
func (d *Device) Precompile(passes func()) {
	d.precompiling = true
	passes()
	d.precompiling, d.precompiled = false, true
}

// AtLeisure does work that is no part of a live show, and so may wait for the compiler.
func (d *Device) AtLeisure(work func()) {
	was := d.precompiled
	d.precompiled = false
	work()
	d.precompiled = d.precompiled || was
}

// Precompiling reports whether Precompile is at work. A caller should then run even a pass that it has no need of yet.
func (d *Device) Precompiling() bool { return d.precompiling }

// Ready reports whether a shader may be used. Any may until Precompile has been called, and after that only one that is compiled.
func (d *Device) Ready(shader Shader) bool {
	return d.precompiling || !d.precompiled || d.programs[programKey{shader, d.Shape}] != nil
}

// Prefer returns a lean shader if it is Ready, and otherwise a general one that gives the same result.
func (d *Device) Prefer(lean, general Shader) Shader {
	if d.Ready(lean) {
		return lean
	}
	return general
}
