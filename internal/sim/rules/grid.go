package rules

import (
	"math/bits"

	"github.com/throng/throng/internal/sim/fixed"
)

// How a crowded cell is sampled. In a cell of n agents, each is seen with a chance of 1/w and
// counts w times, where w is n/Crowded rounded up. So up to Crowded, every neighbour counts.
const (
	Crowded = 128
	// HeaviestSample caps what a sample counts for, which keeps every sum within 32 bits.
	HeaviestSample = 15
)

// Grid divides a world into cells so that an agent's neighbours are all in the cells next to its own.
// It decides who is sampled, so it is part of the rules. Its twin is in shaders/flock/world.glsl.
type Grid struct {
	Size Vector
	// Shift coarsens positions until the distance that agents see has 14 bits, and its square fits.
	Shift int32
	// Cells is the cells on each axis: 1, or at least 3, so that no cell is its own neighbour twice.
	Cells Vector
	Wraps int32
	Scale [3]uint32
	Count int32
}

func newGrid(size Vector, reach int32, wraps bool, mostCells int64) Grid {
	g := Grid{Size: size, Shift: max(0, int32(bits.Len32(uint32(reach)))-14), Wraps: Flag(wraps)}
	// The margin covers the rounding of Scale and of coarsened positions.
	for side := int64(reach + reach/100 + (2 << g.Shift)); ; side += side/8 + 1 {
		count := int64(1)
		for axis := range g.Scale {
			length := max(int64(*size.Axis(axis)), 2)
			cells := length / side
			if cells < 3 {
				cells = 1
			}
			*g.Cells.Axis(axis), g.Scale[axis], count = int32(cells), uint32((cells<<32)/length), count*cells
		}
		if g.Count = int32(count); count <= mostCells {
			return g
		}
	}
}

// CellOf returns the cell that a place is in.
func (g *Grid) CellOf(p Vector) Vector {
	along := func(at int32, axis int) int32 { return int32(fixed.MulHigh(uint32(at), g.Scale[axis])) }
	return Vector{X: along(p.X, 0), Y: along(p.Y, 1), Z: along(p.Z, 2)}
}

// Index numbers the cells, row by row.
func (g *Grid) Index(cell Vector) int32 { return (cell.Z*g.Cells.Y+cell.Y)*g.Cells.X + cell.X }

// Snug reports whether the square of a coarsened offset between two cells side by side always fits in 31 bits.
func (g *Grid) Snug() bool {
	var square int64
	for axis := range g.Scale {
		size := int64(*g.Size.Axis(axis))
		span := (min(size, 2*size/int64(*g.Cells.Axis(axis))*101/100) >> g.Shift) + 2
		square += span * span
	}
	return square < 1<<31
}

// Last is the farthest position inside the world.
func (g *Grid) Last() Vector { return lastIn(g.Size) }
