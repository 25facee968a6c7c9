package floor

import (
	"math"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// Unreachable is the cost of a cell that a body does not fit in, or cannot get out from.
const Unreachable = math.MaxUint32

// Stride is the price of crossing a cell of open floor.
const Stride = 256

// Route is the shortest way out for a body of some size.
type Route struct {
	// Prices is what each cell costs to cross, or zero where the body does not fit.
	Prices []uint16
	// Costs is the sum of the prices from each cell to an exit.
	Costs []uint32

	exits []int32
	width int32
}

// Route finds the way to the exits of some ground. It is dearer within a body's width of a wall, so that it keeps clear of corners.
func (f *Floor) Route(ground *terrain.Map, radius int32) *Route {
	const tolerance = Metre / 500 // of a width, for rounding
	r := &Route{Prices: make([]uint16, f.Count()), width: f.Width}
	for y := range f.Height {
		for x := range f.Width {
			cell := y*f.Width + x
			price, near := int32(Stride), Unpack(f.Walls[2*cell])
			switch {
			case terrain.HasWall(f.Cells[cell]):
				continue
			case near != (Vector{}) && near.Dot(near) < 4*radius*radius:
				if f.Room(cell)+tolerance < radius {
					continue
				}
				price += max(0, Stride*(2*radius-near.Length())/(2*radius))
			}
			if ground.IsExit(cell) {
				r.exits = append(r.exits, cell)
			} else if f.IsExit(cell) {
				price += Stride // the wall behind another species' exit does not keep people off
			}
			if x > 0 && y > 0 && x < f.Width-1 && y < f.Height-1 { // so that the march needs no test for the edge
				r.Prices[cell] = uint16(price)
			}
		}
	}
	r.Costs = r.March(r.Prices)
	return r
}

// HasExit reports whether the body fits in any exit.
func (r *Route) HasExit() bool { return len(r.exits) > 0 }

// March solves the eikonal equation for some prices, in integers. Unlike distances over eight neighbours, that favours no direction.
// Cells wait in buckets of nearly equal cost, and one that is offered less goes round again, so their order does not matter.
func (r *Route) March(prices []uint16) []uint32 {
	const bucketBits, buckets = 6, 1 << 11
	costs, cells := make([]uint32, len(prices)), int32(len(prices))
	for cell := range costs {
		costs[cell] = Unreachable
	}
	type entry struct {
		cell int32
		cost uint32
	}
	var ring [buckets][]entry
	for _, cell := range r.exits {
		// An exit is dearer beside a wall, so that people make for the middle of a doorway, as they do if the exit is beyond it.
		cost := uint32(2 * max(int32(r.Prices[cell])-Stride, 0))
		costs[cell], ring[cost>>bucketBits] = cost, append(ring[cost>>bucketBits], entry{cell, cost})
	}
	for waiting, turn := len(r.exits), 0; waiting > 0; turn++ {
		bucket := &ring[turn%buckets]
		for i := 0; i < len(*bucket); i++ { //nolint:intrange // the bucket grows meanwhile
			e := (*bucket)[i]
			if waiting--; e.cost != costs[e.cell] {
				continue
			}
			for _, next := range [4]int32{e.cell - 1, e.cell + 1, e.cell - r.width, e.cell + r.width} {
				if next < 0 || next >= cells || prices[next] == 0 || costs[next] <= e.cost {
					continue
				}
				cost := arrival(int64(min(costs[next-1], costs[next+1])), int64(min(costs[next-r.width], costs[next+r.width])), int64(prices[next]))
				if cost < costs[next] {
					later := &ring[max(turn, int(cost>>bucketBits))%buckets]
					costs[next], *later, waiting = cost, append(*later, entry{next, cost}), waiting+1
				}
			}
		}
		*bucket = (*bucket)[:0]
	}
	return costs
}

// arrival is when a front crosses a cell, having reached one neighbour on each axis at these costs.
func arrival(a, b, price int64) uint32 {
	if max(a-b, b-a) >= price {
		return uint32(min(min(a, b)+price, Unreachable))
	}
	root := int64(fixed.Sqrt(uint64(2*price*price - (a-b)*(a-b))))
	return uint32(min((a+b+root+1)/2, Unreachable))
}

// Descent is the direction in which some costs fall from a cell, or zero. Its twin is in shaders/crowd/floor.glsl.
func (f *Floor) Descent(costs []uint32, cell int32) Vector {
	around, own := f.Around(cell), costs[cell]
	along := func(before, after uint32) int32 {
		fall := int32(min(own-min(own, before, after), 1<<16))
		if before < after {
			return -fall
		}
		return fall
	}
	return Vector{X: along(costs[around[0]], costs[around[1]]), Y: along(costs[around[2]], costs[around[3]])}.Resized(fixed.Unit)
}

// Narrowest finds the tightest place on the widest way out from a cell, and its width. That is zero if there is no way at all.
func (f *Floor) Narrowest(ground *terrain.Map, cell, radius int32) (door, width int32) {
	var widest *Route
	for fits, fails := int32(0), radius; fails-fits > Metre/100; {
		if r := f.Route(ground, (fits+fails)/2); r.Costs[cell] == Unreachable {
			fails = (fits + fails) / 2
		} else {
			widest, fits = r, (fits+fails)/2
		}
	}
	if widest == nil {
		return cell, 0
	}
	for door = cell; !ground.IsExit(cell); {
		for _, next := range f.Around(cell) {
			if widest.Costs[next] < widest.Costs[cell] {
				cell = next
			}
		}
		if f.Room(cell) < f.Room(door) {
			door = cell
		}
	}
	return door, 2 * f.Room(door)
}
