package flock_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

func gridOf(t *testing.T, settings ...string) (*rules.Boids, []rules.Boid, *flock.Grid) {
	t.Helper()
	run := testkit.Play(t, "model = 'boids'", settings...).Steps(3)
	r, boids, grid := run.Rules().(*rules.Boids), make([]rules.Boid, run.Scene().Agents()), new(flock.Grid)
	flock.Load(boids, run.State().Agents, r.Dimensions)
	grid.Build(&r.Grid, boids, 7)
	return r, boids, grid
}

func TestGridFindsWhatAllPairsDo(t *testing.T) {
	for _, size := range []string{"400x300", "76x51", "77x1000", "3x900", "151x101x76", "300x40x200"} {
		for _, edge := range []string{"wrap", "bounce"} {
			r, boids, grid := gridOf(t, "world.size="+size, "world.edge="+edge, "species.agents=250")
			everyone := func(yield func([]flock.Neighbour) bool) {
				for id, b := range boids {
					yield([]flock.Neighbour{{Boid: b, ID: uint32(id), Weight: 1}})
				}
			}
			for id, b := range boids {
				if got, want := flock.Watch(&r.Flock, uint32(id), b, grid.Near(b.Place)), flock.Watch(&r.Flock, uint32(id), b, everyone); got != want {
					t.Fatalf("%s, %s: boid %d sums %v on the grid, and %v over all pairs", size, edge, id, got, want)
				}
			}
		}
	}
}

func TestOnlyCrowdedCellsAreSampled(t *testing.T) {
	for _, n := range []int{128, 129, 1500, 65536} {
		_, _, grid := gridOf(t, "species.spawn=point", "species.max_speed=0", fmt.Sprint("species.agents=", n))
		seen, counted := len(grid.Seen), float64(len(grid.Seen))*float64(grid.Seen[0].Weight)
		if (seen == n) != (n <= 128) || seen > 170 || n <= 1500 && math.Abs(counted/float64(n)-1) > 0.25 {
			t.Errorf("of %d on one spot, %d are seen, and count for %g", n, seen, counted)
		}
	}
}
