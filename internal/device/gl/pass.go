//go:build cgo && (linux || windows)

package gl

import (
	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/internal/device"
)

// afterPass names every way in which what a pass wrote is next used: through a buffer texture,
// an image or an SSBO, as a uniform block, or by a read, write, copy or clear of the buffer.
const afterPass = gl.TEXTURE_FETCH_BARRIER_BIT | gl.SHADER_IMAGE_ACCESS_BARRIER_BIT |
	gl.SHADER_STORAGE_BARRIER_BIT | gl.UNIFORM_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT

func (d *driver) Dispatch(p device.DriverProgram, groups, first, end int, resources []device.Resource) {
	if d.drew {
		gl.MemoryBarrier(afterPass) // so that this pass overwrites nothing that a draw has yet to read
		d.drew = false
	}
	d.use(p, resources)
	gl.Uniform2ui(d.spans[p], uint32(first), uint32(end))
	gl.DispatchCompute(uint32(groups), 1, 1)
	gl.MemoryBarrier(afterPass)
}

func (d *driver) Draw(p device.DriverProgram, on device.DriverTarget, c device.Call, resources []device.Resource) {
	t := on.(*target)
	d.drew = true
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.Viewport(0, 0, t.width, t.height)
	enable(gl.SCISSOR_TEST, c.Columns[1] > 0)
	gl.Scissor(int32(c.Columns[0]), 0, int32(c.Columns[1]-c.Columns[0]), t.height)
	enable(gl.DEPTH_TEST, c.Depth != device.Flat)
	gl.DepthMask(c.Depth == device.Solid)
	enable(gl.BLEND, c.Blend != device.Replace)
	switch c.Blend {
	case device.Add:
		gl.BlendFunc(gl.ONE, gl.ONE)
	case device.Over:
		gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	case device.Under:
		gl.BlendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE)
	case device.Dissolve:
		gl.BlendColor(0, 0, 0, c.Share)
		gl.BlendFunc(gl.CONSTANT_ALPHA, gl.ONE_MINUS_CONSTANT_ALPHA)
	}
	d.use(p, resources)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(3*c.Triangles))
	gl.Disable(gl.SCISSOR_TEST) // it would clip clears and copies too
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}

// use makes a program current, and binds each resource to its slot.
func (d *driver) use(p device.DriverProgram, resources []device.Resource) {
	gl.UseProgram(uint32(p))
	d.zink.nudge()
	for i, r := range resources {
		slot := uint32(i)
		if r.View == device.Texture {
			bindTexture(slot, gl.TEXTURE_2D, r.Target.(*target).texture)
			continue
		}
		b := r.Buffer.(*buffer)
		b.busy = b.busy || r.Writes || (d.zink != nil && r.View != device.Uniforms)
		switch r.View {
		case device.Storage:
			gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, slot, b.id)
		case device.Uniforms:
			gl.BindBufferBase(gl.UNIFORM_BUFFER, slot, b.id)
		case device.Image:
			gl.BindImageTexture(slot, b.view(r.Words), 0, false, 0, gl.READ_WRITE, texelFormats[r.Words])
		case device.Both:
			gl.BindBufferBase(gl.SHADER_STORAGE_BUFFER, slot, b.id)
			fallthrough
		case device.Texels:
			bindTexture(slot, gl.TEXTURE_BUFFER, b.view(r.Words))
		}
	}
}

func bindTexture(unit, kind, texture uint32) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(kind, texture)
}
