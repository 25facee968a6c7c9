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

// blurred softens a patch, so that it fades out over so many cells. It leaves out what is too far from the map to matter.
func (p patch) blurred(soft int64, m *Map) patch {
	reach := (soft + 1) / 2
	if reach == 0 {
		return p
	}
	x0, y0 := max(p.x0, -2*reach)-2*reach, max(p.y0, -2*reach)-2*reach
	x1, y1 := min(p.x1, int64(m.Width)+2*reach)+2*reach, min(p.y1, int64(m.Height)+2*reach)+2*reach
	w, h := max(x1-x0, 0), max(y1-y0, 0)
	levels := make([]uint16, w*h) // with 8 fractional bits
	for y := y0 + 2*reach; y < y1-2*reach; y++ {
		for x := x0 + 2*reach; x < x1-2*reach; x++ {
			levels[(y-y0)*w+x-x0] = uint16(p.level(x, y) << 8)
		}
	}
	totals := make([]int64, max(w, h)+1)
	spread := func(first, stride, n int64) {
		for i := range n {
			totals[i+1] = totals[i] + int64(levels[first+i*stride])
		}
		for i := range n {
			levels[first+i*stride] = uint16((totals[min(i+reach+1, n)] - totals[max(i-reach, 0)]) / (2*reach + 1))
		}
	}
	for range 2 { // two boxes make a tent
		for y := range h {
			spread(y*w, 1, w)
		}
		for x := range w {
			spread(x, w, h)
		}
	}
	return patch{x0, y0, x0 + w, y0 + h, func(x, y int64) uint32 { return (uint32(levels[(y-y0)*w+x-x0]) + 128) >> 8 }}
}
