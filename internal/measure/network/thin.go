package network

import (
	"math/bits"
	"slices"
)

// spare says, for each pattern of neighbours, whether a cell can go: it is not the end of a line,
// and to clear it neither parts its neighbours nor makes a hole (Yokoi's connectivity number is 1).
var spare = func() (table [256]bool) {
	for pattern := range table {
		around, crossings := uint8(pattern), 0
		for way := 0; way < len(ways); way += 2 {
			if next := bits.RotateLeft8(around, -way); next&1 == 0 && next&6 != 0 {
				crossings++
			}
		}
		table[pattern] = crossings == 1 && bits.OnesCount8(around) > 1
	}
	return table
}()

// thin peels the veins from each of the four sides in turn until only lines are left, and returns the cells of those.
// To take all of one side's spare cells at once changes no connection (Rosenfeld 1975).
func (g *grid) thin(cells []int32) []int32 {
	// Only a cell whose neighbours have changed within the last four turns is worth a look.
	const turns = 4
	looks := make([]uint8, len(g.cells))
	var edge, peeled []int32
	watch := func(cell int32) {
		if looks[cell] == 0 {
			edge = append(edge, cell)
		}
		looks[cell] = turns
	}
	for _, cell := range cells {
		if g.around(cell) != 0xff {
			watch(cell)
		}
	}
	for turn := 0; len(edge) > 0; turn++ {
		side := [turns]uint8{1 << 0, 1 << 4, 1 << 2, 1 << 6}[turn%turns]
		peeled = peeled[:0]
		edge = slices.DeleteFunc(edge, func(cell int32) bool {
			if around := g.around(cell); around&side == 0 && spare[around] {
				peeled = append(peeled, cell)
				return true
			}
			looks[cell]--
			return looks[cell] == 0
		})
		for _, cell := range peeled {
			g.cells[cell] = 0
		}
		for _, cell := range peeled {
			for _, next := range g.ring(cell) {
				if g.cells[next] != 0 {
					watch(next)
				}
			}
		}
	}
	return g.left(cells)
}

// left keeps those of some cells that are still marked.
func (g *grid) left(cells []int32) []int32 {
	return slices.DeleteFunc(cells, func(cell int32) bool { return g.cells[cell] == 0 })
}

// prune clears each dead end that sticks out of its junction by no more than a quarter of its width, and a cell. Such a spur is only a bump on a vein's bank.
func (g *grid) prune(lines []int32, b *banks) []int32 {
	var spurs []int32
	for _, cell := range lines {
		if links := g.links(cell); bits.OnesCount8(links) == 1 {
			s := g.walk(cell, bits.TrailingZeros8(links))
			if last := len(s.cells) - 1; bits.OnesCount8(g.links(s.cells[last])) > 2 && lengthOf(s.path)+b.widthAt(cell)/2 <= float64(0.75*b.widthAt(s.cells[last]))+1 {
				spurs = append(spurs, s.cells[:last]...)
			}
		}
	}
	for _, cell := range spurs {
		g.cells[cell] = 0
	}
	return g.left(lines)
}
