package device

import (
	"encoding/binary"
	"image"
)

// Format is what a target holds.
type Format int

// The formats.
const (
	Bytes      Format = iota // RGBA, 8 bits each
	Light                    // RGBA as half floats, for linear light
	LightDepth               // Light, with a depth buffer
	Deep                     // RGBA, 16 bits each
)

// Target is something to draw on: a texture, or a window.
type Target struct {
	Width, Height int
	// BottomUp is set for a window whose first row is its lowest. A texture holds its top row first, as files do.
	BottomUp bool

	device *Device // nil for a window, which is not the device's to free
	format Format
	native DriverTarget
}

// WindowTarget wraps a driver's own framebuffer.
func WindowTarget(native DriverTarget, width, height int, bottomUp bool) *Target {
	return &Target{Width: width, Height: height, BottomUp: bottomUp, native: native}
}

// NewTarget returns a texture to draw on.
func (d *Device) NewTarget(width, height int, format Format) *Target {
	t := &Target{Width: width, Height: height, device: d, format: format, native: d.driver.NewTarget(width, height, format)}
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

// IsDeep reports whether the target has the format Deep.
func (t *Target) IsDeep() bool { return t.format == Deep }

// Upload replaces the pixels with those of a picture of the same size.
func (t *Target) Upload(picture *image.RGBA) { t.native.Upload(picture) }

// Clear sets the pixels to zero, and the depth to the farthest.
func (t *Target) Clear() { t.native.Clear() }

// Blacken makes the pixels black and opaque.
func (t *Target) Blacken() { t.native.Blacken() }

// CopyFrom copies a texture of the same size, the right way up.
func (t *Target) CopyFrom(source *Target) { t.native.CopyFrom(source.native) }

// StartRead begins to copy the pixels off the device, and does not wait. The target can be drawn on again at once.
func (t *Target) StartRead() { t.native.StartRead() }

// FinishRead waits for the oldest copy that StartRead began, and fills pixels with its rows of RGBA.
func (t *Target) FinishRead(pixels []byte) { t.native.FinishRead(pixels) }

// Read waits for the device and returns the pixels.
func (t *Target) Read() *image.NRGBA {
	picture := image.NewNRGBA(image.Rect(0, 0, t.Width, t.Height))
	t.StartRead()
	t.FinishRead(picture.Pix)
	return picture
}

// ReadDeep is Read for a Deep target.
func (t *Target) ReadDeep() *image.NRGBA64 {
	picture := image.NewNRGBA64(image.Rect(0, 0, t.Width, t.Height))
	t.StartRead()
	t.FinishRead(picture.Pix)
	for i := 0; i < len(picture.Pix); i += 2 {
		binary.BigEndian.PutUint16(picture.Pix[i:], binary.NativeEndian.Uint16(picture.Pix[i:]))
	}
	return picture
}

// Close frees the target. It does nothing to nil.
func (t *Target) Close() {
	if t != nil && t.device != nil {
		t.native.Close()
		t.device.Objects--
	}
}
