// Package flock is what boids, strands and crowds share: the neighbour grid, and Reynolds's steering.
package flock

import (
	"iter"
	"slices"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// Grain is the fewest agents that are worth a goroutine.
const Grain = 256

// Absent stands for the species of an agent that the grid is to leave out.
const Absent = -1

// Neighbour is an agent that others can see, and how many it counts for.
type Neighbour struct {
	rules.Boid
	ID     uint32
	Weight int32
}

// Grid lists the agents of each cell. It only saves time: all pairs would give the same result.
type Grid struct {
	*rules.Grid
	// Seen is in the order of the cells.
	Seen       []Neighbour
	starts     []int32
	population []int32
	weights    []int32
}

func zeroed(s []int32, n int) []int32 {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// Build sorts agents into cells, and samples those that are crowded.
func (g *Grid) Build(r *rules.Grid, agents []rules.Boid, key uint32) {
	g.Grid, g.population, g.starts = r, zeroed(g.population, int(r.Count)), zeroed(g.starts, int(r.Count)+2)
	g.weights = zeroed(g.weights, len(agents))
	cell := func(id int) int32 { return g.Index(g.CellOf(agents[id].Place)) }
	for id := range agents {
		if agents[id].Species != Absent {
			g.population[cell(id)]++
		}
	}
	for id := range agents {
		weight := (g.population[cell(id)] + rules.Crowded - 1) / rules.Crowded
		if agents[id].Species != Absent && fixed.MulHigh(fixed.Random(key, uint32(id), rules.ForSampling), uint32(weight)) == 0 {
			g.weights[id] = min(weight, rules.HeaviestSample)
			g.starts[cell(id)+2]++
		}
	}
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	seen := int(g.starts[len(g.starts)-1])
	g.Seen = slices.Grow(g.Seen[:0], seen)[:seen]
	for id, weight := range g.weights {
		if next := &g.starts[cell(id)+1]; weight > 0 {
			g.Seen[*next] = Neighbour{agents[id], uint32(id), weight}
			*next++
		}
	}
}

// Order appends the ids of the agents that are not absent, with neighbours together. Work in that order finds what it needs in the cache.
func (g *Grid) Order(ids []uint32, agents []rules.Boid) []uint32 {
	for _, seen := range g.Seen {
		ids = append(ids, seen.ID)
	}
	for id, weight := range g.weights {
		if weight == 0 && agents[id].Species != Absent {
			ids = append(ids, uint32(id))
		}
	}
	return ids
}

// Follow updates what is seen of agents that have moved a little, and leaves each in its cell.
func (g *Grid) Follow(agents []rules.Boid) {
	for i := range g.Seen {
		g.Seen[i].Boid = agents[g.Seen[i].ID]
	}
}

// Near yields the agents in the cell of a place, and in the cells around it. They come a row of cells at a time,
// since most are too far to matter, and a call for each would cost more than finding that out.
func (g *Grid) Near(place rules.Vector) iter.Seq[[]Neighbour] {
	return func(yield func([]Neighbour) bool) {
		home := g.CellOf(place)
		reach := rules.Vector{Y: min(g.Cells.Y-1, 1), Z: min(g.Cells.Z-1, 1)}
		first, last := max(home.X-1, 0), min(home.X+1, g.Cells.X-1)
		// On a torus, the cell at one end of a row is beside the one at the other.
		atSeam, across := g.Wraps != 0 && last-first == 1, g.Cells.X-1-home.X
		for z := home.Z - reach.Z; z <= home.Z+reach.Z; z++ {
			for y := home.Y - reach.Y; y <= home.Y+reach.Y; y++ {
				wrapped := rules.Vector{Y: fixed.Wrap(y, g.Cells.Y), Z: fixed.Wrap(z, g.Cells.Z)}
				if g.Wraps == 0 && wrapped != (rules.Vector{Y: y, Z: z}) {
					continue
				}
				starts := g.starts[g.Index(wrapped):]
				if !yield(g.Seen[starts[first]:starts[last+1]]) || atSeam && !yield(g.Seen[starts[across]:starts[across+1]]) {
					return
				}
			}
		}
	}
}

// Offset returns the way from one place to another, coarsened by a shift. On a torus it goes the short way round.
func Offset(g *rules.Grid, from, to rules.Vector, shift int32) rules.Vector {
	offset := to.Floor(shift).Minus(from.Floor(shift))
	if g.Wraps == 0 {
		return offset
	}
	return shortWays(offset, g.Size.Floor(shift))
}

func shortWays(offset, size rules.Vector) rules.Vector {
	return rules.Vector{X: shortWay(offset.X, size.X), Y: shortWay(offset.Y, size.Y), Z: shortWay(offset.Z, size.Z)}
}

func shortWay(offset, size int32) int32 {
	switch {
	case offset > size>>1:
		return offset - size
	case offset < -(size >> 1):
		return offset + size
	}
	return offset
}

// Apart returns the way from one agent to another on the same spot. Seen from the other, it is the opposite.
func Apart(key, from, to uint32, dimensions int) rules.Vector {
	nudge := func(id uint32) rules.Vector {
		hash := int32((id ^ key) * 0x9e3779b9)
		return rules.Vector{X: hash >> 25, Y: (hash << 7) >> 25, Z: ((hash << 14) >> 25) * int32(dimensions-2)}
	}
	return nudge(to).Minus(nudge(from))
}
