package network

import (
	"bytes"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// grid marks the cells that are in a vein. It is always a torus: a world with edges has an empty margin at its right and its foot.
type grid struct {
	width, height int32
	cells         []uint8 // 1 for a vein, and 0 otherwise
	hasMargin     bool
}

// ways are the steps to a cell's neighbours, clockwise from the top. The even ones cross a side.
var ways = [8]struct{ x, y int32 }{{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}

// ring returns a cell's neighbours, in the order of the ways.
func (g *grid) ring(cell int32) [8]int32 {
	left, right, up, down := int32(-1), int32(1), -g.width, g.width
	switch cell % g.width {
	case 0:
		left += g.width
	case g.width - 1:
		right -= g.width
	}
	if all := int32(len(g.cells)); cell < g.width {
		up += all
	} else if cell >= all-g.width {
		down -= all
	}
	above, below := cell+up, cell+down
	return [8]int32{above, above + right, cell + right, below + right, below, below + left, cell + left, above + left}
}

// around has a bit for each way that leads from a cell to a vein.
func (g *grid) around(cell int32) (bits uint8) {
	if x := cell % g.width; x > 0 && x < g.width-1 && cell > g.width && int(cell+g.width) < len(g.cells) { // most do not wrap
		above, beside, below := g.cells[cell-g.width-1:][:3], g.cells[cell-1:][:3], g.cells[cell+g.width-1:][:3]
		return above[1] | (above[2] << 1) | (beside[2] << 2) | (below[2] << 3) | (below[1] << 4) | (below[0] << 5) | (beside[0] << 6) | (above[0] << 7)
	}
	for way, next := range g.ring(cell) {
		bits |= g.cells[next] << way
	}
	return bits
}

// marked lists the cells of the veins.
func (g *grid) marked() (cells []int32) {
	for cell, vein := range g.cells {
		if vein != 0 {
			cells = append(cells, int32(cell))
		}
	}
	return cells
}

// findVeins marks the cells round which the mean trail is above the level of a vein.
func (n *Network) findVeins(r *rules.Physarum, field rules.Field, m scene.Measure) *grid {
	unit := float64(int64(1) << field.Fraction)
	width, height, radius := r.Width, r.Height, int32(m.Blur)
	trail, total := make([]uint32, int(width)*int(height)), uint64(0)
	for kind := range r.Species {
		for i := 0; m.Counts(kind) && i < len(trail); i++ {
			cell := field.Cells[kind*len(trail)+i]
			trail[i], total = trail[i]+cell, total+uint64(cell)
		}
	}
	side := float64(2*radius + 1)
	least := uint64(side * side * m.Vein * unit)
	n.Trail, n.Level = float64(total)/unit, m.Vein
	if cells, area := uint64(len(trail)), uint64(side*side); m.Vein == 0 {
		least, n.Level = total/cells*area+total%cells*area/cells, n.Trail/float64(cells)
	}

	// A torus under three cells wide would have a cell as its own neighbour.
	g := &grid{width: width, height: height, hasMargin: r.Bounce || min(width, height) < 3}
	if g.hasMargin {
		g.width, g.height = width+2, height+2
	}
	g.cells = make([]uint8, int(g.width)*int(g.height))
	within := func(at, size int32) int32 {
		if r.Bounce {
			return max(0, min(at, size-1))
		}
		return fixed.Wrap(at, size)
	}
	host.Parallel(int(height), 64, func(from, to int) {
		columns := make([]uint64, width)
		for y := int32(from); y < int32(to); y++ {
			clear(columns)
			for near := y - radius; near <= y+radius; near++ {
				for x, cell := range trail[within(near, height)*width:][:width] {
					columns[x] += uint64(cell)
				}
			}
			var sum uint64
			for near := -radius; near < radius; near++ {
				sum += columns[within(near, width)]
			}
			for x := range width {
				sum += columns[within(x+radius, width)]
				g.cells[y*g.width+x] = uint8(rules.Flag(sum > least))
				sum -= columns[within(x-radius, width)]
			}
		}
	})
	n.Coverage = float64(bytes.Count(g.cells, []byte{1})) / float64(len(trail))
	return g
}

// dropSpecks fills the holes that have under some area, and then clears such islands.
// Cells of a vein are joined by their corners too, and so those of a hole only by their sides.
func (g *grid) dropSpecks(area int) {
	const large, reached = 2, 4
	for y := int32(0); g.hasMargin && y < g.height; y++ {
		g.cells[(y+1)*g.width-1] = large // and so all that lies outside
	}
	var patch []int32
	for kind, stride := range [...]int{2, 1} {
		kind := uint8(kind)
		for start, cell := range g.cells {
			if cell != kind {
				continue
			}
			if start >= int(g.width) && g.cells[start-int(g.width)] == kind|large {
				g.cells[start] |= large
				continue
			}
			patch, g.cells[start] = append(patch[:0], int32(start)), kind|reached
			isLarge := area <= 1
			for i := 0; i < len(patch) && !isLarge; i++ {
				for way, ring := 0, g.ring(patch[i]); way < len(ring); way += stride {
					if next := ring[way]; g.cells[next] == kind {
						patch, g.cells[next] = append(patch, next), kind|reached
					} else if g.cells[next] == kind|large {
						isLarge = true
					}
				}
				isLarge = isLarge || len(patch) >= area
			}
			for _, own := range patch {
				if g.cells[own] = kind ^ 1; isLarge {
					g.cells[own] = kind | large
				}
			}
		}
	}
	for i := range g.cells {
		g.cells[i] &= 1
	}
}
