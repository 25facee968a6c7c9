package device

import (
	"math"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/words"
)

// Blend is how a fragment joins what is on the target.
type Blend int

// The blends.
const (
	Replace  Blend = iota
	Add            // light on light
	Over           // a premultiplied colour on top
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

// Call is one draw. Its vertex shader makes the triangles from gl_VertexID.
type Call struct {
	Program   *Program
	Target    *Target
	Triangles int
	Blend     Blend
	Share     float32
	Depth     Depth
	// Columns, unless it is zero, is the range of x that may be drawn on.
	Columns [2]int
}

// Draw draws triangles.
func (d *Device) Draw(c Call, bindings ...Binding) {
	if c.Program.id == 0 {
		return
	}
	if c.Triangles > math.MaxInt32/3 {
		d.fail(fault.Inputf("this picture needs %s triangles, which is more than OpenGL draws at once; try fewer --agents", words.Count(c.Triangles)))
		return
	}
	d.drew = true
	d.stopwatch.start()
	gl.BindFramebuffer(gl.FRAMEBUFFER, c.Target.framebuffer)
	gl.Viewport(0, 0, int32(c.Target.Width), int32(c.Target.Height))
	enable(gl.SCISSOR_TEST, c.Columns[1] > 0)
	gl.Scissor(int32(c.Columns[0]), 0, int32(c.Columns[1]-c.Columns[0]), int32(c.Target.Height))
	enable(gl.DEPTH_TEST, c.Depth != Flat)
	gl.DepthMask(c.Depth == Solid)
	enable(gl.BLEND, c.Blend != Replace)
	switch c.Blend {
	case Add:
		gl.BlendFunc(gl.ONE, gl.ONE)
	case Over:
		gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	case Dissolve:
		gl.BlendColor(0, 0, 0, c.Share)
		gl.BlendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA)
	}
	gl.UseProgram(c.Program.id)
	bind(bindings)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(3*c.Triangles))
	gl.Disable(gl.SCISSOR_TEST) // it would clip clears and copies too
	d.stopwatch.stop(c.Program.name, 0)
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}
