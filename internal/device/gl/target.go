//go:build cgo && (linux || windows)

package gl

import (
	"image"
	"slices"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"

	"github.com/throng/throng/internal/device"
)

// target is a texture to draw on or, with no framebuffer of its own, the window.
type target struct {
	driver                      *driver // nil for the window
	width, height               int32
	framebuffer, texture, depth uint32
	deep                        bool

	reading []transfer // oldest first
	spare   []uint32   // pixel buffers from reads that are over
}

// transfer is a copy of the pixels on its way to a pixel buffer.
type transfer struct {
	buffer uint32
	fence  uintptr
}

// Window returns the framebuffer of the current context's window, which has the given size.
func Window(width, height int) *device.Target {
	return device.WindowTarget(&target{width: int32(width), height: int32(height)}, width, height, true)
}

func (d *driver) NewTarget(width, height int, format device.Format) device.DriverTarget {
	t := &target{driver: d, width: int32(width), height: int32(height), deep: format == device.Deep}
	storage := uint32(gl.RGBA16F)
	switch format {
	case device.Bytes:
		storage = gl.RGBA8
	case device.Deep:
		storage = gl.RGBA16
	}
	gl.GenTextures(1, &t.texture)
	t.bindForChange()
	gl.TexStorage2D(gl.TEXTURE_2D, 1, storage, t.width, t.height)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.GenFramebuffers(1, &t.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
	if format == device.LightDepth {
		gl.GenRenderbuffers(1, &t.depth)
		gl.BindRenderbuffer(gl.RENDERBUFFER, t.depth)
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, t.width, t.height)
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, t.depth)
	}
	return t
}

func (t *target) bindForChange() {
	gl.ActiveTexture(gl.TEXTURE0 + scratchUnit)
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
}

func (t *target) Upload(picture *image.RGBA) {
	t.bindForChange()
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, t.width, t.height, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
}

func (t *target) Clear() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.DepthMask(true)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
}

var opaqueBlack = [4]float32{0, 0, 0, 1}

func (t *target) Blacken() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.ClearBufferfv(gl.COLOR, 0, &opaqueBlack[0])
}

func (t *target) CopyFrom(source device.DriverTarget) {
	top, bottom := int32(0), t.height
	if t.framebuffer == 0 {
		top, bottom = bottom, top
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, source.(*target).framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.framebuffer)
	gl.BlitFramebuffer(0, 0, t.width, t.height, 0, top, t.width, bottom, gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

func (t *target) StartRead() {
	words, channel := int(t.width)*int(t.height), uint32(gl.UNSIGNED_BYTE)
	if t.deep {
		words, channel = 2*words, gl.UNSIGNED_SHORT
	}
	if len(t.spare) == 0 {
		t.spare = append(t.spare, allocate(words, gl.STREAM_READ))
	}
	buffer := t.spare[0]
	t.spare = slices.Delete(t.spare, 0, 1)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, buffer)
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.ReadPixels(0, 0, t.width, t.height, gl.RGBA, channel, nil)
	gl.BindBuffer(gl.PIXEL_PACK_BUFFER, 0)
	t.reading = append(t.reading, transfer{buffer, gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)})
}

func (t *target) FinishRead(pixels []byte) {
	oldest := t.reading[0]
	t.driver.await(oldest.fence)
	gl.BindBuffer(gl.COPY_READ_BUFFER, oldest.buffer)
	gl.GetBufferSubData(gl.COPY_READ_BUFFER, 0, len(pixels), unsafe.Pointer(&pixels[0]))
	t.reading, t.spare = slices.Delete(t.reading, 0, 1), append(t.spare, oldest.buffer)
}

func (t *target) Close() {
	for _, unfinished := range t.reading {
		gl.DeleteSync(unfinished.fence)
		t.spare = append(t.spare, unfinished.buffer)
	}
	for _, buffer := range t.spare {
		gl.DeleteBuffers(1, &buffer)
	}
	gl.DeleteFramebuffers(1, &t.framebuffer)
	gl.DeleteRenderbuffers(1, &t.depth)
	gl.DeleteTextures(1, &t.texture)
}
