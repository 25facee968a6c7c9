package seam

import (
	"cmp"
	"slices"
)

const (
	// leastRounds is how many moves the front makes in all. It needs that many to cross the picture, however few the frames.
	leastRounds = 160
	// reach is the radius of the blur by which the front presses on the cells ahead. It also rounds the front off.
	reach = 1
	// creep is the front's pace where the pictures agree, as a share of its usual pace.
	creep = 0.05
)

// sources are where the front starts, as shares of the picture's sides. They are in no pattern, and far enough apart to last.
var sources = [][2]float32{{0.21, 0.33}, {0.83, 0.19}, {0.58, 0.79}}

// front spreads over the grid, and takes each cell once. It runs through the places where the two pictures differ,
// and lingers where they agree, so it follows the veins, and leaves few of them cut.
type front struct {
	// taken is the time at which each cell was taken, from 0 to 1, or never.
	taken          []float32
	pressure, near plane
	round, rounds  int
	edge           []int
}

const never = 2

func newFront(width, height, frames int) *front {
	f := &front{
		taken: slices.Repeat([]float32{never}, width*height), rounds: max(frames, leastRounds),
		pressure: newPlane(width, height), near: newPlane(width, height),
	}
	for _, at := range sources {
		f.taken[int(at[1]*float32(height))*width+int(at[0]*float32(width))] = 0
	}
	return f
}

// advance moves the front on to a time, given how much the pictures differ in each cell.
func (f *front) advance(time float32, difference plane) {
	usual := float32(1e-6)
	for _, d := range difference.cells {
		usual += d / float32(len(f.taken))
	}
	pace := func(cell int) float32 { return creep + difference.cells[cell]/usual }
	for f.round < f.rounds && float32(f.round+1) <= time*float32(f.rounds) {
		f.move(pace)
	}
}

// move takes the cells that have been pressed the hardest. It takes an even share of what is left to change, so that no moment stands out.
func (f *front) move(pace func(cell int) float32) {
	var left float32
	for i, taken := range f.taken {
		if f.near.cells[i] = 1; taken == never {
			f.near.cells[i], left = 0, left+pace(i)
		}
	}
	f.near.blur(reach)
	f.edge = f.edge[:0]
	last := f.round == f.rounds-1
	for i, near := range f.near.cells {
		if f.taken[i] == never && (near > 1e-3 || last) {
			f.pressure.cells[i] += near * pace(i)
			f.edge = append(f.edge, i)
		}
	}
	slices.SortFunc(f.edge, func(a, b int) int { return cmp.Or(cmp.Compare(f.pressure.cells[b], f.pressure.cells[a]), a-b) })
	share := left / float32(f.rounds-f.round)
	f.round++
	for _, i := range f.edge {
		if share <= 0 && !last {
			break
		}
		f.taken[i], share = float32(f.round)/float32(f.rounds), share-pace(i)
	}
}
