package device

import "github.com/go-gl/gl/v4.3-core/gl"

// afterPass names every way in which what a pass wrote is next used: through a buffer texture,
// an image or an SSBO, as a uniform block, or by a read, write, copy or clear of the buffer.
const afterPass = gl.TEXTURE_FETCH_BARRIER_BIT | gl.SHADER_IMAGE_ACCESS_BARRIER_BIT |
	gl.SHADER_STORAGE_BARRIER_BIT | gl.UNIFORM_BARRIER_BIT | gl.BUFFER_UPDATE_BARRIER_BIT

// Work is the size of a pass.
type Work struct {
	Items int
	// Bytes is the least that the pass must read and write, for the stopwatch.
	Bytes int64
}

// Each is the work of items that each move the same number of bytes.
func Each(items, bytes int) Work { return Work{items, int64(items) * int64(bytes)} }

// Run runs a compute pass, and makes what it wrote visible to whatever comes next.
func (d *Device) Run(p *Program, work Work, bindings ...Binding) {
	if p.id == 0 {
		return
	}
	if d.drew {
		gl.MemoryBarrier(afterPass) // so that this pass overwrites nothing that a draw has yet to read
		d.drew = false
	}
	d.stopwatch.start()
	gl.UseProgram(p.id)
	bind(bindings)
	if d.rehearsing {
		gl.Uniform2ui(p.span, 0, 0)
		gl.DispatchCompute(1, 1, 1)
		return
	}
	for first := 0; first < work.Items; first += d.Limits.Groups * p.group {
		gl.Uniform2ui(p.span, uint32(first), uint32(work.Items))
		gl.DispatchCompute(uint32(min((work.Items-first+p.group-1)/p.group, d.Limits.Groups)), 1, 1)
	}
	gl.MemoryBarrier(afterPass)
	d.stopwatch.stop(p.name, work.Bytes)
}

// Rehearse runs passes over no items. Drivers finish compiling a program only when it first runs,
// so this moves that stall to a moment of the caller's choosing.
func (d *Device) Rehearse(passes func()) {
	d.rehearsing = true
	passes()
	d.rehearsing = false
}
