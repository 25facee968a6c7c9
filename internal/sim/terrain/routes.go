package terrain

import (
	"math"

	"github.com/throng/throng/internal/sim/fixed"
)

// Unreachable is the cost of a cell from which there is no way out.
const Unreachable = math.MaxUint32

// The costs of crossing a cell: of open floor, and too near a wall for a body.
const (
	Stride  = 256
	Squeeze = 60 * Stride
)

// Routes is the shortest walkable way from every cell to an exit.
type Routes struct {
	Costs []uint32
	// Ways holds the unit direction from each cell, packed as Offset reads it, or zero where there is none.
	Ways []uint32
	// Roomy marks the cells in which a body fits.
	Roomy []bool
}

// IsExit reports whether the cell with the given index is an exit.
func (m *Map) IsExit(index int32) bool {
	return m.Cells != nil && m.Level(Exit, index) >= Solid && m.Level(Wall, index) < Solid
}

// Gap is the distance from the middle of a cell to the nearest wall, in 256ths of a cell.
func (m *Map) Gap(index int32) int64 {
	x, y := Offset(m.Clearance()[index])
	return vector{max(0, int64(fixed.Abs(x))*cell-cell/2), max(0, int64(fixed.Abs(y))*cell-cell/2)}.length()
}

// Routes solves the eikonal equation by fast marching, in integers. Unlike distances over eight neighbours,
// that favours no direction. Floor that is too near a wall for a body of the radius, in the world's
// units, costs much more, so that ways go round corners and do not lead into slits.
func (m *Map) Routes(radius float64) *Routes {
	n := m.Width * m.Height
	r := &Routes{make([]uint32, n), make([]uint32, n), make([]bool, n)}
	prices, reach := make([]uint16, n), m.length(radius)
	var front queue
	for i := range n {
		gap := m.Gap(i)
		r.Costs[i], r.Roomy[i] = Unreachable, gap > 0 && gap+cell/2 > reach
		if prices[i] = uint16(Stride + max(0, Stride*(3*reach/2-gap)/reach)); !r.Roomy[i] {
			prices[i] = Squeeze * uint16(min(gap, 1))
		}
		if m.IsExit(i) {
			r.Costs[i] = 0
			front.push(uint64(i))
		}
	}
	for len(front) > 0 {
		entry := front.pop()
		if at := int32(uint32(entry)); uint32(entry>>32) == r.Costs[at] {
			for _, next := range m.Around(at) {
				if next >= 0 && prices[next] > 0 && r.Costs[next] > r.Costs[at] {
					if cost := r.arrival(m.Around(next), int64(prices[next])); cost < r.Costs[next] {
						r.Costs[next] = cost
						front.push((uint64(cost) << 32) | uint64(next))
					}
				}
			}
		}
	}
	for i := range n {
		around := m.Around(i)
		way := fixed.Vector{X: r.descent(i, around[0], around[1]), Y: r.descent(i, around[2], around[3])}.Resized(fixed.Unit)
		r.Ways[i] = (uint32(way.Y) << 16) | uint32(uint16(way.X))
	}
	return r
}

// Around returns the cells to the left, right, top and bottom of one, with −1 for any beyond the edge.
func (m *Map) Around(at int32) [4]int32 {
	around := [4]int32{at - 1, at + 1, max(at-m.Width, -1), at + m.Width}
	if at%m.Width == 0 {
		around[0] = -1
	}
	if at%m.Width == m.Width-1 {
		around[1] = -1
	}
	if around[3] >= m.Width*m.Height {
		around[3] = -1
	}
	return around
}

// Cost returns a cell's cost, which beyond the edge is Unreachable.
func (r *Routes) Cost(at int32) int64 {
	if at < 0 {
		return Unreachable
	}
	return int64(r.Costs[at])
}

// arrival is when a front, which has reached a cell's neighbours at their costs, crosses it.
func (r *Routes) arrival(around [4]int32, price int64) uint32 {
	a, b := min(r.Cost(around[0]), r.Cost(around[1])), min(r.Cost(around[2]), r.Cost(around[3]))
	if max(a-b, b-a) >= price {
		return uint32(min(min(a, b)+price, Unreachable))
	}
	return uint32(min((a+b+int64(fixed.Sqrt(uint64(2*price*price-(a-b)*(a-b))))+1)/2, Unreachable))
}

// descent is how steeply the cost falls along one axis, toward the cheaper neighbour.
func (r *Routes) descent(at, before, after int32) int32 {
	own := r.Cost(at)
	switch {
	case own == Unreachable:
		return 0
	case r.Cost(before) < r.Cost(after):
		return -int32(max(0, own-r.Cost(before)))
	default:
		return int32(max(0, own-r.Cost(after)))
	}
}

// queue is a binary heap of a cost above a cell. Through container/heap, each would be boxed.
type queue []uint64

func (q *queue) push(entry uint64) {
	h := append(*q, entry)
	for i := len(h) - 1; i > 0 && h[(i-1)/2] > h[i]; i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
	*q = h
}

func (q *queue) pop() uint64 {
	least, h := (*q)[0], (*q)[:len(*q)-1]
	(*q)[0] = (*q)[len(h)]
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1] < h[child] {
			child++
		}
		if h[i] <= h[child] {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	*q = h
	return least
}
