package draw

import (
	"slices"

	"github.com/throng/throng/internal/device"
)

var (
	lumaShader        = device.Graphics("draw/screen.vert", "draw/luma.frag", "")
	planarShader      = device.Graphics("draw/screen.vert", "draw/chroma.frag", device.Defines("").If("INTERLEAVED", false))
	interleavedShader = device.Graphics("draw/screen.vert", "draw/chroma.frag", device.Defines("").If("INTERLEAVED", true))
)

// YUV reads a target back as 4:2:0 video, which has three eighths of its bytes. A sample of chroma lies amid its four pixels.
type YUV struct {
	device *device.Device
	source *device.Target
	planes [2]plane // luma and chroma
	padded []byte   // for rows that end within a texel
}

// plane is rows of bytes, four to a texel.
type plane struct {
	shader device.Shader
	width  int
	target *device.Target
}

// NewYUV makes frames of a size, which is the source's or a pixel more. They have Y, and then either U and V or pairs of the two.
func NewYUV(d *device.Device, source *device.Target, width, height int, interleaved bool) *YUV {
	newPlane := func(shader device.Shader, width, height int) plane {
		return plane{shader, width, d.NewTarget((width+3)/4, height, device.Bytes)}
	}
	y, across, down := &YUV{device: d, source: source}, (width+1)/2, (height+1)/2
	if y.planes[0] = newPlane(lumaShader, width, height); interleaved {
		y.planes[1] = newPlane(interleavedShader, 2*across, down)
	} else {
		y.planes[1] = newPlane(planarShader, across, 2*down)
	}
	return y
}

// PrecompileYUV spares a live show the compiler when it starts a film.
func PrecompileYUV(d *device.Device) {
	source, target := d.NewTarget(1, 1, device.Bytes), d.NewTarget(1, 1, device.Bytes)
	defer source.Close()
	defer target.Close()
	d.Precompile(func() {
		for _, shader := range []device.Shader{lumaShader, planarShader, interleavedShader} {
			d.Draw(shader, target, device.Call{Triangles: 1}, source.As("source"))
		}
	})
}

// StartRead converts the source as it is now, and begins to copy that off the device.
func (y *YUV) StartRead() {
	for _, p := range y.planes {
		y.device.Draw(p.shader, p.target, device.Call{Triangles: 1}, y.source.As("source"))
		p.target.StartRead()
	}
}

// FinishRead waits for the oldest copy, and fills a frame with it.
func (y *YUV) FinishRead(frame []byte) {
	for _, p := range y.planes {
		stride, rows := 4*p.target.Width, p.target.Height
		if stride == p.width {
			p.target.FinishRead(frame[:stride*rows])
		} else {
			y.padded = slices.Grow(y.padded[:0], stride*rows)[:stride*rows]
			p.target.FinishRead(y.padded)
			for row := range rows {
				copy(frame[row*p.width:], y.padded[row*stride:][:p.width])
			}
		}
		frame = frame[p.width*rows:]
	}
}

// Close frees all but the source. It does nothing to nil.
func (y *YUV) Close() {
	if y != nil {
		y.planes[0].target.Close()
		y.planes[1].target.Close()
	}
}
