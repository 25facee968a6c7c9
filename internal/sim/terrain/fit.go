package terrain

import (
	"slices"

	"github.com/throng/throng/internal/scene"
)

// fit scales a mask to the largest size that a frame holds, keeping its proportions.
// With keepThin, a cell takes the strongest pixel under it, so that a thin wall survives shrinking.
func fit(g *scene.Grid, centre, frame vector, keepThin bool) patch {
	w, h := int64(g.Width), int64(g.Height)
	size := vector{frame.x, frame.x * h / w}
	if size.y > frame.y {
		size = vector{frame.y * w / h, frame.y}
	}
	across, down := max(1, (size.x+cell/2)/cell), max(1, (size.y+cell/2)/cell)
	left, top := (centre.x-across*cell/2+cell/2)>>8, (centre.y-down*cell/2+cell/2)>>8

	return patch{left, top, left + across, top + down, func(x, y int64) uint32 {
		x, y = x-left, y-top
		if across > w {
			return bilinear(g, (2*x+1)*w*128/across-128, (2*y+1)*h*128/down-128)
		}
		x0, y0 := int(x*w/across), int(y*h/down)
		x1, y1 := max(int((x+1)*w/across), x0+1), max(int((y+1)*h/down), y0+1)
		if !keepThin {
			return uint32(g.Mean(x0, y0, x1, y1))
		}
		var strongest byte
		for row := y0; row < y1; row++ {
			strongest = max(strongest, slices.Max(g.Data[row*g.Width+x0:row*g.Width+x1]))
		}
		return uint32(strongest)
	}}
}

// bilinear reads a mask at a position in 256ths of a pixel.
func bilinear(g *scene.Grid, x, y int64) uint32 {
	at := func(x, y int64) int64 {
		return int64(g.Data[max(0, min(int(y), g.Height-1))*g.Width+max(0, min(int(x), g.Width-1))])
	}
	row := func(y int64) int64 { return at(x>>8, y)*(256-x&255) + at((x>>8)+1, y)*(x&255) }
	return uint32((row(y>>8)*(256-y&255) + row((y>>8)+1)*(y&255) + (1 << 15)) >> 16)
}
