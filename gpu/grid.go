package gpu

import "github.com/throng/throng/internal/device"

// fan is how many items of one level of the scan make one of the next.
const fan = 32

// grid sorts items into bins by counting. Every model uses it: to find neighbours, or to keep them close in memory.
// A sort is clear, a pass that includes grid/count.glsl, scan, and a pass that includes grid/scatter.glsl.
type grid struct {
	device *device.Device
	ranks  *device.Buffer
	levels []level // the bins, then sums of fan of them, and so on up to a single one
}

var fanDefines = device.Defines("").With("FAN", fan)

type level struct {
	size           int
	counts, starts *device.Buffer
}

func (b *base) newGrid(items, bins int) *grid {
	g := &grid{device: b.device, ranks: b.buffer(items)}
	// One bin more than is used gives the last one an end.
	for size := bins + 1; ; size = (size + fan - 1) / fan {
		padded := (size + fan - 1) / fan * fan
		g.levels = append(g.levels, level{size, b.buffer(padded), b.buffer(padded)})
		if size == 1 {
			return g
		}
	}
}

func (g *grid) buffers() []*device.Buffer {
	buffers := []*device.Buffer{g.ranks}
	for _, l := range g.levels {
		buffers = append(buffers, l.counts, l.starts)
	}
	return buffers
}

func (g *grid) bins() int { return g.levels[0].size - 1 }

// starts holds the index of each bin's first item, once the items are sorted.
func (g *grid) starts() *device.Buffer { return g.levels[0].starts }

func (g *grid) counts() *device.Buffer { return g.levels[0].counts }

func (g *grid) clear() { g.counts().Clear() }

// scan turns the counts into starts. It sums at least one level even in a tiny grid, so that a larger one needs no other shader.
func (g *grid) scan() {
	top := len(g.levels) - 1
	for i := 1; i < max(top, 2); i++ {
		g.device.Run(device.Compute("grid/sum.comp", fanDefines), device.Each(g.levels[i].size, 4*fan),
			g.levels[i-1].counts.As("counts"), g.levels[i].counts.As("sums"))
	}
	for i := top; i > 0; i-- {
		g.device.Run(device.Compute("grid/scan.comp", fanDefines), device.Each(g.levels[i].size, 8*fan),
			g.levels[i-1].counts.As("counts"), g.levels[i].starts.As("blockStarts"), g.levels[i-1].starts.As("starts"))
	}
}
