package evacuate_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/testkit"
)

func TestLoneWalkerGoesStraightDownAnyCorridor(t *testing.T) {
	source := testkit.WithAgents(t, "x,y\n1,1", `model = "crowd"
world.size = [22, 2]
species = [{ parameters = "fitted" }]
wall = [{ at = [11, 0], size = [22, 1] }, { at = [11, 2], size = [22, 1] }]
exit = [{ at = [21.5, 1], size = [1, 2] }]`)
	straight := staysOnTheFloor(func(_, y float64) bool { return math.Abs(y-1) < 0.03 })
	for _, width := range []float64{0.32, 0.4, 0.5, 0.63, 0.8, 1.2, 1.9} {
		if r := watched(t, 1, straight, source, fmt.Sprintf("wall.size=[22, %.2f]", 2-width)); !within(r.Seconds, 20/1.55, 0.01) {
			t.Errorf("at %g m wide, 20 m took %g s", width, r.Seconds)
		}
	}
}

func TestEdgeOfTheWorldBoundsACorridorAsWallsDo(t *testing.T) {
	corridor := func(wall float64) float64 {
		return allOut(t, 2, fmt.Sprintf(`model = "crowd"
world.size = [30, %.1f]
species = [{ agents = 60 }]
nest = [{ at = [7.5, %.1f], size = [15, 1.8] }]
exit = [{ at = [29.75, %.1[2]f], size = [0.5, 1.8] }]
wall = [{ at = [15, %.1[2]f], size = [40, 1.8], invert = true, active = %t }]`, 1.8+2*wall, 0.9+wall, wall > 0)).Exits[0].Flow
	}
	if edge, walled := corridor(0), corridor(0.2); !within(edge, walled, 0.01) {
		t.Errorf("%.2f people a second between edges, and %.2f between walls", edge, walled)
	}
}

// turned is a corridor of 20 × 2 m with thin walls, at an angle, and a test of whether a place is in it.
func turned(degrees float64) (source string, holds func(x, y float64) bool) {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	at := func(x, y float64) string { return toml.FormatList(3+x*cos-y*sin, 3+x*sin+y*cos) }
	return fmt.Sprintf("model = 'crowd'\nworld.size = [26, 20]\n[[wall]]\nwidth = 0.01\npoints = [%s, %s, %s, %s, %[1]s]\n[[nest]]\nwidth = 1.6\npoints = [%[5]s, %[6]s]\n[[exit]]\nwidth = 0.2\npoints = [%[7]s, %[8]s]",
			at(0, -1), at(20, -1), at(20, 1), at(0, 1), at(1, 0), at(6, 0), at(19, -0.8), at(19, 0.8)),
		func(x, y float64) bool { return math.Abs((y-3)*cos-(x-3)*sin) < 1 }
}

func TestTurnedCorridorTakesTheSameTime(t *testing.T) {
	straight, _ := turned(0)
	slanted, _ := turned(30)
	for _, people := range [][]string{{"species.agents=1", "nest.shape=dots", "nest.points=[[3.6, 3.2]]", "nest.radius=0.1"}, {"species.agents=20"}} {
		if a, b := allOut(t, 12, straight, people...).Seconds, allOut(t, 12, slanted, people...).Seconds; math.Abs(b/a-1) > 0.03 {
			t.Errorf("%s: %.2f s straight, and %.2f s at 30°", people, a, b)
		}
	}
}

func TestThinDiagonalWallHoldsUnderPressure(t *testing.T) {
	source, holds := turned(45)
	r := watched(t, 3, staysOnTheFloor(holds), source, "species.agents=35", "species.wall_repulsion=0.0001", "species.desired_speed=3.5", "species.time_gap=0.05")
	if r.Evacuated == 0 {
		t.Error("nobody moved")
	}
}

// Where a route turns sharply beside a wall, the wall's push can lead from each of two cells into the other.
func TestWallDoesNotSendAnyoneToAndFro(t *testing.T) {
	allOut(t, 4, `model = "crowd"
world.size = [9.98, 6.16]
species = [{ agents = 20 }]
wall = [{ points = [[1.31, 3.96], [9.77, 3.99], [7.82, 4.32]], width = 0.17 }, { at = [8.96, 2.98], size = [1.62, 0.65] }, { at = [4.77, 1.43], radius = 0.46 }]
exit = [{ at = [9.98, 3.13], radius = 0.68 }]`)
	allOut(t, 1, testkit.WithAgents(t, "x,y\n1,1", `model = "crowd"
world.size = [10, 2]
species = [{ parameters = "fitted", route = "quickest" }]
slow = [{ at = [5, 1.25], size = [3, 1.5], speed = 0.3 }]
exit = [{ at = [10, 1], size = [1, 2] }]`))
}
