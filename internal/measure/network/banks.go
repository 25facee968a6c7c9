package network

import (
	"math"
	"slices"
)

// banks knows how far each cell of a vein is from the nearest cell that is not in one.
type banks struct {
	width int32
	// upright is that distance within the cell's own column.
	upright []uint16
}

// newBanks returns nil for a torus that is all vein.
func newBanks(g *grid) *banks {
	if !slices.Contains(g.cells, 0) {
		return nil
	}
	const far = math.MaxUint16 - 1
	b := &banks{g.width, make([]uint16, len(g.cells))}
	for i, vein := range g.cells {
		b.upright[i] = far * uint16(vein)
	}
	row := func(y int32) []uint16 { return b.upright[y%g.height*g.width:][:g.width] }
	carry := func(from, to []uint16) {
		for x := range to {
			to[x] = min(to[x], from[x]+1)
		}
	}
	for y := range 2 * g.height { // twice round the torus
		carry(row(y), row(y+1))
	}
	for y := 2 * g.height; y > 0; y-- {
		carry(row(y), row(y-1))
	}
	return b
}

// widthAt is a vein's width at a cell of its middle line, to within about a cell.
// What it takes off leaves the mean over all slopes right.
func (b *banks) widthAt(cell int32) float64 {
	x := cell % b.width
	row := b.upright[cell-x:][:b.width]
	nearest := int64(math.MaxInt64)
	for across := int32(0); across <= b.width/2 && int64(across*across) < nearest; across++ {
		upright := int64(min(row[(x+across)%b.width], row[(x-across+b.width)%b.width]))
		nearest = min(nearest, int64(across*across)+upright*upright)
	}
	return float64(2*math.Sqrt(float64(nearest))) - 0.25
}
