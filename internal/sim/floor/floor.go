// Package floor is the ground as people find it: where its walls are, to a fraction of a cell, and the ways out.
package floor

import (
	"math/bits"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// Vector is a place or a direction.
type Vector = fixed.Vector

// Metre is a metre as a position. A step's move is then over a hundred units, so its rounding is small.
const Metre = 10 << 10

// Floor is a terrain, and the walls that are near each of its cells. The world's edge is a wall too.
type Floor struct {
	*terrain.Map
	Size Vector
	// Fraction is the bits of a position that lie within one cell.
	Fraction int32
	// Walls has two words for each cell: the offsets from its middle to the nearest wall, and to the nearest on another side. Zero is none.
	Walls []uint32
}

// New finds the walls of a terrain as it is now.
func New(ground *terrain.Map, size Vector) *Floor {
	f := &Floor{Map: ground, Size: size, Fraction: int32(bits.TrailingZeros(uint(Metre / ground.Density)))}
	f.findWalls()
	return f
}

// Pack puts a flat vector whose parts have 16 bits into a word.
func Pack(v Vector) uint32 { return (uint32(v.Y) << 16) | uint32(uint16(v.X)) }

// Unpack is the inverse of Pack.
func Unpack(word uint32) Vector {
	x, y := terrain.Offset(word)
	return Vector{X: x, Y: y}
}

// Count is the number of cells.
func (f *Floor) Count() int32 { return f.Width * f.Height }

// CellUnder is the index of the cell at a place.
func (f *Floor) CellUnder(p Vector) int32 { return (p.Y>>f.Fraction)*f.Width + (p.X >> f.Fraction) }

// Middle is the place in the middle of a cell.
func (f *Floor) Middle(cell int32) Vector {
	return Vector{X: 2*(cell%f.Width) + 1, Y: 2*(cell/f.Width) + 1}.Times(1 << (f.Fraction - 1))
}

// Confined is the nearest place in the world.
func (f *Floor) Confined(p Vector) Vector { return p.Clamp(Vector{}, f.Size.Minus(Vector{X: 1, Y: 1})) }

// Area is the square metres of so many cells.
func (f *Floor) Area(cells int) float64 { return float64(cells) / f.Density / f.Density }

// Around returns the cells to the left, right, top and bottom of one. At the edge, it stands in for any that is missing.
func (f *Floor) Around(cell int32) [4]int32 {
	x, y := cell%f.Width, cell/f.Width
	return [4]int32{cell - min(x, 1), cell + min(f.Width-1-x, 1), cell - f.Width*min(y, 1), cell + f.Width*min(f.Height-1-y, 1)}
}

// Patches sorts the cells that pass a test into those that join side to side, in reading order.
func (f *Floor) Patches(passes func(cell int32) bool) (patches [][]int32) {
	seen := make([]bool, f.Count())
	for first := range f.Count() {
		if seen[first] || !passes(first) {
			continue
		}
		patch := []int32{first}
		seen[first] = true
		for i := 0; i < len(patch); i++ {
			for _, next := range f.Around(patch[i]) {
				if !seen[next] && passes(next) {
					seen[next], patch = true, append(patch, next)
				}
			}
		}
		patches = append(patches, patch)
	}
	return patches
}
