package device

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v4.3-core/gl"
)

// Format is what a target holds.
type Format int

// The formats.
const (
	Bytes      Format = iota // RGBA, 8 bits each
	Light                    // RGBA as half floats, for linear light
	LightDepth               // Light, with a depth buffer
)

// Target is something to draw on: a texture, or the window.
type Target struct {
	Width, Height int
	// BottomUp is set for the window. A texture holds its top row first, as files do.
	BottomUp bool

	device                      *Device
	format                      Format
	framebuffer, texture, depth uint32
}

// Window returns the window's framebuffer, which has the given size.
func (d *Device) Window(width, height int) *Target {
	return &Target{Width: width, Height: height, BottomUp: true, device: d}
}

// NewTarget returns a texture to draw on.
func (d *Device) NewTarget(width, height int, format Format) *Target {
	t := &Target{Width: width, Height: height, device: d, format: format}
	storage := uint32(gl.RGBA16F)
	if format == Bytes {
		storage = gl.RGBA8
	}
	gl.GenTextures(1, &t.texture)
	t.bindForChange()
	gl.TexStorage2D(gl.TEXTURE_2D, 1, storage, int32(width), int32(height))
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.GenFramebuffers(1, &t.framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, t.texture, 0)
	if format == LightDepth {
		gl.GenRenderbuffers(1, &t.depth)
		gl.BindRenderbuffer(gl.RENDERBUFFER, t.depth)
		gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, int32(width), int32(height))
		gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, t.depth)
	}
	t.Clear() // a new texture holds anything, and a NaN survives being multiplied by zero
	d.Objects++
	return t
}

// Reuse returns the target if it has the size and format, and otherwise closes it and returns a new one.
func (d *Device) Reuse(t *Target, width, height int, format Format) *Target {
	if t != nil && t.Width == width && t.Height == height && t.format == format {
		return t
	}
	t.Close()
	return d.NewTarget(width, height, format)
}

func (t *Target) bindForChange() {
	gl.ActiveTexture(gl.TEXTURE0 + scratchUnit)
	gl.BindTexture(gl.TEXTURE_2D, t.texture)
}

// Texture binds the target as a sampler2D.
func (t *Target) Texture(point uint32) Binding {
	return Binding{kind: asTexture, point: point, name: t.texture}
}

// Upload replaces the pixels with those of a picture of the same size.
func (t *Target) Upload(picture *image.RGBA) {
	t.bindForChange()
	gl.TexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, int32(t.Width), int32(t.Height), gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&picture.Pix[0]))
}

// Clear sets the pixels to zero, and the depth to the farthest.
func (t *Target) Clear() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, t.framebuffer)
	gl.DepthMask(true)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
}

// CopyFrom copies a texture of the same size, the right way up.
func (t *Target) CopyFrom(source *Target) {
	w, top, bottom := int32(t.Width), int32(0), int32(t.Height)
	if t.BottomUp {
		top, bottom = bottom, top
	}
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, source.framebuffer)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, t.framebuffer)
	gl.BlitFramebuffer(0, 0, w, int32(t.Height), 0, top, w, bottom, gl.COLOR_BUFFER_BIT, gl.NEAREST)
}

// Read waits for the device and returns the pixels.
func (t *Target) Read() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, t.Width, t.Height))
	t.readPixels(unsafe.Pointer(&picture.Pix[0]))
	return picture
}

func (t *Target) readPixels(to unsafe.Pointer) {
	gl.BindFramebuffer(gl.READ_FRAMEBUFFER, t.framebuffer)
	gl.ReadPixels(0, 0, int32(t.Width), int32(t.Height), gl.RGBA, gl.UNSIGNED_BYTE, to)
}

// Close frees the target. It does nothing to nil.
func (t *Target) Close() {
	if t == nil || t.texture == 0 {
		return
	}
	gl.DeleteFramebuffers(1, &t.framebuffer)
	gl.DeleteRenderbuffers(1, &t.depth)
	gl.DeleteTextures(1, &t.texture)
	t.device.Objects--
}
