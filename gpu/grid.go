package gpu

import "github.com/throng/throng/internal/device"

// fan is how many items of one level of the scan make one of the next.
const fan = 32

// The binding points of shaders/grid/scatter.glsl.
const (
	startsPoint = 9
	ranksPoint  = 10
)

// grid sorts items into bins by counting. Every model uses it: to find neighbours, or to keep them close in memory.
type grid struct {
	device    *device.Device
	items     int
	ranks     *device.Buffer
	levels    []level // the bins, then sums of fan of them, and so on up to a single one
	sum, scan *device.Program
}

type level struct {
	size           int
	counts, starts *device.Buffer
}

func (b *base) newGrid(items, bins int) *grid {
	defines := device.Defines("").With("FAN", fan)
	g := &grid{
		device: b.device, items: items, ranks: b.buffer(items),
		sum: b.device.Compute("grid/sum.comp", defines), scan: b.device.Compute("grid/scan.comp", defines),
	}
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

// sort runs a model's two passes, which include grid/count.glsl and grid/scatter.glsl, with a scan between them.
// An item has the given bytes, and the bindings say where the scatter puts them.
func (g *grid) sort(count, scatter *device.Program, bytes int, targets ...device.Binding) {
	d := g.device
	g.levels[0].counts.Clear()
	d.Run(count, device.Each(g.items, 12), g.levels[0].counts.Storage(0), g.ranks.Storage(1))
	top := len(g.levels) - 1
	for i := 1; i < top; i++ {
		d.Run(g.sum, device.Each(g.levels[i].size, 4*fan), g.levels[i].counts.Storage(0), g.levels[i-1].counts.Texels(1, 4))
	}
	for i := top; i > 0; i-- {
		below := g.levels[i-1]
		d.Run(g.scan, device.Each(g.levels[i].size, 8*fan), below.starts.Storage(0), below.counts.Texels(1, 4), g.levels[i].starts.Singly(2))
	}
	d.Bind(g.starts().Singly(startsPoint), g.ranks.Singly(ranksPoint))
	d.Run(scatter, device.Each(g.items, 2*bytes+4), targets...)
}
