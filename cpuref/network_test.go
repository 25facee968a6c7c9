package cpuref_test

import (
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/measure/network"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

// grown marks the cells whose trail, averaged over 100 steps, is what a vein leaves.
type grown struct {
	width int
	veins []bool
	*network.Network
}

func grow(t *testing.T, check string, steps int) (grown, []network.Point) {
	t.Helper()
	run := testkit.Play(t, testkit.Check(t, check)).Steps(steps - 100)
	mean := make([]float64, len(run.Trail()))
	for range 10 {
		for cell, amount := range run.Steps(10).Trail() {
			mean[cell] += amount / 10
		}
	}
	n, state := grown{width: int(run.Scene().World.Size[0]), veins: make([]bool, len(mean))}, run.State()
	for cell, amount := range mean {
		n.veins[cell], state.Cells[cell] = amount > 3, uint32(amount*float64(int(1)<<run.Rules().Layout().Fraction))
	}
	n.Network = network.Find(run.Rules().(*rules.Physarum), run.Rules().Layout().Result(state), scene.Measure{Vein: 3})
	return n, foodsOf(run.Scene())
}

// ring is the eight neighbours of a cell, clockwise from the top. Veins keep clear of the world's edge.
func (n grown) ring(cell int) [8]int {
	w := n.width
	return [8]int{cell - w, cell - w + 1, cell + 1, cell + w + 1, cell + w, cell + w - 1, cell - 1, cell - w - 1}
}

// joined counts the foods that veins join to the first. A vein need only touch a food, which reaches five cells.
func (n grown) joined(foods []network.Point) (count int) {
	veinsAt := func(food network.Point) (cells []int) {
		for cell, vein := range n.veins {
			if vein && math.Hypot(float64(cell%n.width)+0.5-food.X, float64(cell/n.width)+0.5-food.Y) <= 5 {
				cells = append(cells, cell)
			}
		}
		return cells
	}
	reached := map[int]bool{}
	for front := veinsAt(foods[0]); len(front) > 0; front = front[1:] {
		for _, next := range n.ring(front[0]) {
			if n.veins[next] && !reached[next] {
				reached[next], front = true, append(front, next)
			}
		}
	}
	for _, food := range foods {
		if slices.ContainsFunc(veinsAt(food), func(cell int) bool { return reached[cell] }) {
			count++
		}
	}
	return count
}

func TestSlimeJoinsTheEndsOfAMaze(t *testing.T) {
	n, foods := grow(t, "jones-maze", 5000)
	covered := len(slices.DeleteFunc(slices.Clone(n.veins), func(vein bool) bool { return !vein }))
	if t.Logf("veins cover %d of %d cells", covered, len(n.veins)); n.joined(foods) != 2 || covered > len(n.veins)/5 {
		t.Error("the ends are not joined, or only by flooding the maze")
	}
}

func TestTransportNetworkIsNearTheSpanningTree(t *testing.T) {
	n, towns := grow(t, "jones-towns", 5000)
	spanning, _ := spanningTree(towns)
	joined, length, tree := n.joined(towns), n.Length(), sum(spanning.links)
	if t.Logf("it joins %d of %d towns in %.0f cells, %.2f times the tree's %.0f", joined, len(towns), length, length/tree, tree); joined < len(towns) || length > 2.35*tree || length < 0.86*tree {
		t.Error("that is not a transport network")
	}
}
