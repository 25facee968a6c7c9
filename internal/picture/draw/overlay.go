package draw

import (
	"cmp"
	"image"

	"github.com/throng/throng/internal/device"
)

// overlayBlock is the twin of the uniform block in shaders/draw/overlay.glsl.
type overlayBlock struct {
	corner, extent, target [2]float32
	bottomUp, opacity      float32
	ring, taps             float32
}

// Overlay is a small picture that is shown on top of a large one.
type Overlay struct {
	device  *device.Device
	texture *device.Target
	block   overlayBlock
	blocks  *device.Buffer
}

// NewOverlay returns an overlay of one clear pixel.
func NewOverlay(d *device.Device) *Overlay {
	o := &Overlay{device: d, blocks: d.NewBuffer(device.WordsIn[overlayBlock]())}
	o.Set(image.NewRGBA(image.Rect(0, 0, 1, 1)))
	return o
}

// Set replaces the picture.
func (o *Overlay) Set(picture *image.RGBA) {
	o.texture = o.device.Reuse(o.texture, picture.Rect.Dx(), picture.Rect.Dy(), device.Bytes)
	o.texture.Upload(picture)
}

// Size is the picture's size.
func (o *Overlay) Size() (width, height int) { return o.texture.Width, o.texture.Height }

// Draw shows the picture with its corner at a pixel.
func (o *Overlay) Draw(target *device.Target, x, y int, opacity float64) {
	o.block = overlayBlock{
		corner: [2]float32{float32(x), float32(y)}, extent: [2]float32{float32(o.texture.Width), float32(o.texture.Height)}, opacity: float32(opacity),
	}
	o.draw(target, o.texture)
}

// Stretch fills a rectangle with the picture or, if source is not nil, with that.
func (o *Overlay) Stretch(target *device.Target, place image.Rectangle, source *device.Target) {
	source = cmp.Or(source, o.texture)
	o.block = overlayBlock{
		corner: [2]float32{float32(place.Min.X), float32(place.Min.Y)}, extent: [2]float32{float32(place.Dx()), float32(place.Dy())}, opacity: 1,
		taps: float32(min(1+source.Width/(2*place.Dx()+1), 4)), // each blends two pixels
	}
	o.draw(target, source)
}

// Enlarge covers the target with a smaller picture instead.
func (o *Overlay) Enlarge(target, source *device.Target) {
	o.block = overlayBlock{extent: [2]float32{float32(target.Width), float32(target.Height)}}
	o.drawWith("draw/enlarge.frag", device.Replace, target, source)
}

// Ring outlines a circle instead.
func (o *Overlay) Ring(target *device.Target, x, y, radius, width float64) {
	reach := radius + 3*width
	o.block = overlayBlock{
		corner: [2]float32{float32(x - reach), float32(y - reach)}, extent: [2]float32{float32(2 * reach), float32(2 * reach)},
		opacity: 0.85, ring: float32(width),
	}
	o.draw(target, o.texture)
}

func (o *Overlay) draw(target, source *device.Target) {
	o.drawWith("draw/overlay.frag", device.Over, target, source)
}

func (o *Overlay) drawWith(fragment string, blend device.Blend, target, source *device.Target) {
	o.block.target, o.block.bottomUp = [2]float32{float32(target.Width), float32(target.Height)}, number(target.BottomUp)
	device.Put(o.blocks, 0, &o.block)
	o.device.Draw(device.Graphics("draw/overlay.vert", fragment, ""), target, device.Call{Triangles: 2, Blend: blend},
		o.blocks.As("Overlay"), source.As("source"))
}

// Close frees the overlay.
func (o *Overlay) Close() {
	o.texture.Close()
	o.blocks.Close()
}
