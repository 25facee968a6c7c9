package device

import (
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// Readback copies pictures off the device while it goes on working, through a short ring of pixel buffers.
type Readback struct {
	slots [3]struct {
		buffer *Buffer
		fence  uintptr
	}
	oldest, pending int
}

// NewReadback prepares to read pictures of one size.
func (d *Device) NewReadback(width, height int) *Readback {
	r := new(Readback)
	for i := range r.slots {
		r.slots[i].buffer = d.newBuffer(width*height, gl.STREAM_READ)
	}
	return r
}

// Pending is the number of pictures that were started and not yet taken.
func (r *Readback) Pending() int { return r.pending }

// Full reports whether a picture must be taken before another is started.
func (r *Readback) Full() bool { return r.pending == len(r.slots) }

// Start begins to copy a target, and does not wait.
func (r *Readback) Start(t *Target) {
	slot := &r.slots[(r.oldest+r.pending)%len(r.slots)]
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, slot.buffer.id)
	t.readPixels(nil)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	slot.fence = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	r.pending++
}

// Take copies out the oldest picture, waiting for it if it must.
func (r *Readback) Take(pixels []byte) {
	slot := &r.slots[r.oldest]
	await(slot.fence)
	gl.BindBuffer(gl.COPY_READ_BUFFER, slot.buffer.id)
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, 0, len(pixels), unsafe.Pointer(&pixels[0]))
	slot.fence, r.oldest, r.pending = 0, (r.oldest+1)%len(r.slots), r.pending-1
}

// Close frees the buffers.
func (r *Readback) Close() {
	for _, slot := range r.slots {
		gl.DeleteSync(slot.fence)
		slot.buffer.Close()
	}
}
