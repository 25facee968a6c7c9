package draw

import (
	"math"

	"github.com/throng/throng/internal/device"
)

// bloomArea is the pixels in the bloom, whatever the picture's size, so that a halo is the same share of any picture.
const bloomArea = 256 * 144

// bloom is the halo round the bright parts of a picture.
type bloom struct{ targets [2]*device.Target }

var (
	bloomAcross = device.Graphics("draw/screen.vert", "draw/bloom.frag", device.Defines("").If("DOWN", false))
	bloomDown   = device.Graphics("draw/screen.vert", "draw/bloom.frag", device.Defines("").If("DOWN", true))
)

// fit gives the bloom the picture's shape.
func (b *bloom) fit(d *device.Device, block *picture) {
	shrink := math.Sqrt(bloomArea / float64(block.size[0]*block.size[1]))
	for axis, side := range block.size {
		block.bloomSize[axis] = float32(max(1, min(1024, math.Round(float64(side)*shrink))))
	}
	for i, target := range b.targets {
		b.targets[i] = d.Reuse(target, int(block.bloomSize[0]), int(block.bloomSize[1]), device.Light)
	}
}

// spread blurs the bright parts, which must have been drawn on the result.
func (b *bloom) spread(d *device.Device) {
	d.Draw(bloomAcross, b.targets[1], device.Call{Triangles: 1}, b.targets[0].As("source"))
	d.Draw(bloomDown, b.targets[0], device.Call{Triangles: 1}, b.targets[1].As("source"))
}

func (b *bloom) result() *device.Target { return b.targets[0] }

func (b *bloom) close() {
	b.targets[0].Close()
	b.targets[1].Close()
}
