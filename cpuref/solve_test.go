package cpuref_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/measure/network"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

var seeds = flag.Int("seeds", 1, "how many seeds the experiments with growing slime try")

// shortestWay is the length of the shortest way between two places that keeps out of the walls. It moves in 32 directions, which adds under 1.4%.
func shortestWay(r *rules.Physarum, from, to network.Point) float64 {
	cellOf := func(p network.Point) int { return int(p.Y)*int(r.Width) + int(p.X) }
	distances, _ := search(int(r.Width*r.Height), cellOf(from), func(cell int) (ways []way) {
		x, y := int32(cell)%r.Width, int32(cell)/r.Width
		for i := range int32(49) {
			dx, dy := i%7-3, i/7-3
			if uint32(x+dx) < uint32(r.Width) && uint32(y+dy) < uint32(r.Height) && !r.Terrain.Blocks(16*x+8, 16*y+8, 16*dx, 16*dy, 4) {
				ways = append(ways, way{to: cell + int(dy*r.Width+dx), length: math.Hypot(float64(dx), float64(dy))})
			}
		}
		return ways
	})
	return distances[cellOf(to)]
}

func TestSlimeSolvesMazes(t *testing.T) {
	t.Parallel()
	for seed := 1; seed <= *seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			run := testkit.Play(t, "solve", fmt.Sprint("seed=", seed)).Steps(3000)
			veins, stops := veinsOf(run)
			if slices.Contains(stops, -1) {
				t.Fatal("no vein touches a food")
			}
			s, foods := run.Scene(), foodsOf(run.Scene())
			distances, before := veins.from(stops[0], -1)
			route := apart(foods[0], veins.places[stops[0]]) + distances[stops[1]] + apart(veins.places[stops[1]], foods[1])
			if math.IsInf(route, 1) {
				t.Fatal("the foods are not joined")
			}
			// Any room that the route does not pass through counts as a dead end.
			rooms := s.Areas(scene.Wall)[0].Rooms
			roomOf := func(x, y float64) [2]int {
				return [2]int{int(x * rooms[0] / s.World.Size[0]), int(y * rooms[1] / s.World.Size[1])}
			}
			onRoute := map[[2]int]bool{}
			for place := stops[1]; place != stops[0]; place = before[place] {
				onRoute[roomOf(veins.places[place].X, veins.places[place].Y)] = true
			}
			alive, astray := 0.0, 0.0
			for _, a := range run.State().Rows(run.Rules()) {
				alive, astray = alive+1, astray+float64(rules.Flag(!onRoute[roomOf(a[1], a[2])]))
			}
			shortest := shortestWay(run.Rules().(*rules.Physarum), foods[0], foods[1])
			t.Logf("the route is %.3f times the shortest, %.0f cells, and %.2f%% of %.0f agents are off it", route/shortest, shortest, 100*astray/alive, alive)
			if route > 1.15*shortest || astray >= 0.02*alive {
				t.Error("that is not solved")
			}
		})
	}
}

// The figures are those of Tero and others (2010), each within two of their deviations. All but the last are over those of the spanning tree.
func TestTownsGetTerosNetwork(t *testing.T) {
	t.Parallel()
	for seed := 1; seed <= *seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			run := testkit.Play(t, "towns", fmt.Sprint("seed=", seed)).Steps(1400)
			veins, stops := veinsOf(run)
			if slices.Contains(stops, -1) {
				t.Fatal("no vein touches a town")
			}
			tree, towns := spanningTree(foodsOf(run.Scene()))
			length, path := sum(veins.links)/sum(tree.links), veins.meanPath(stops)/tree.meanPath(towns)
			links, byLength := veins.tolerance(stops)
			t.Logf("length %.2f, mean path %.3f, fault tolerance %.3f of %d links, and %.3f of their length", length, path, links, len(veins.links), byLength)
			if math.Abs(length-1.75) > 2*0.30 || math.Abs(path-0.85) > 2*0.04 || math.Abs(links-0.86) > 2*0.04 {
				t.Error("that is not like the real slime's")
			}
		})
	}
}
