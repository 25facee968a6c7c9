package draw

import (
	"math"

	"github.com/throng/throng/internal/device"
)

// bloomArea is the pixels in the bloom, whatever the picture's size, so that a halo is the same share of any picture.
const bloomArea = 256 * 144

// bloom is the halo round the bright parts of a picture.
type bloom struct {
	targets      [2]*device.Target
	across, down *device.Program
}

// fit gives the bloom the picture's shape.
func (b *bloom) fit(d *device.Device, block *picture) {
	if b.across == nil {
		b.across = d.Graphics("draw/screen.vert", "draw/bloom.frag", device.Defines("").With("DOWN", 0))
		b.down = d.Graphics("draw/screen.vert", "draw/bloom.frag", device.Defines("").With("DOWN", 1))
	}
	shrink := math.Sqrt(bloomArea / float64(block.size[0]*block.size[1]))
	for axis, side := range block.size {
		block.bloomSize[axis] = float32(max(1, min(1024, math.Round(float64(side)*shrink))))
	}
	for i, target := range b.targets {
		b.targets[i] = d.Reuse(target, int(block.bloomSize[0]), int(block.bloomSize[1]), device.Light)
	}
}

func (b *bloom) spread(d *device.Device, bright *device.Program) {
	d.Draw(device.Call{Program: bright, Target: b.targets[0], Triangles: 1})
	d.Draw(device.Call{Program: b.across, Target: b.targets[1], Triangles: 1}, b.targets[0].Texture(bloomPoint))
	d.Draw(device.Call{Program: b.down, Target: b.targets[0], Triangles: 1}, b.targets[1].Texture(bloomPoint))
}

func (b *bloom) result() *device.Target { return b.targets[0] }

func (b *bloom) close() {
	b.targets[0].Close()
	b.targets[1].Close()
}
