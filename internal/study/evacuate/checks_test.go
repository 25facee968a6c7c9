package evacuate_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
	"github.com/throng/throng/internal/testkit"
)

// The published checks, whose scenes are in docs/checks and whose figures are in docs/crowds.md.

func TestRiMEA1WalkingSpeed(t *testing.T) {
	if r := allOut(t, 1, testkit.Check(t, "rimea-1")); r.Seconds < 26 || r.Seconds > 34 {
		t.Errorf("40 m took %g s", r.Seconds)
	}
}

func TestRiMEA2And3StairsHaveTheirOwnSpeed(t *testing.T) {
	for _, speed := range []float64{0.6, 0.7} {
		crossings := allOut(t, 1, testkit.Check(t, "rimea-2"), fmt.Sprint("slow.speed=", speed)).runs[0].Crossings
		if got := 10 / (crossings[1][0] - crossings[0][0]); !within(got, speed, 0.02) {
			t.Errorf("stairs of %g m/s were taken at %.3f", speed, got)
		} else {
			t.Logf("%.3f m/s", got)
		}
	}
}

// The speeds are those of Jülich's uo runs.
func TestRiMEA4SpeedFallsWithDensity(t *testing.T) {
	for _, c := range []struct{ density, speed float64 }{{1.1, 1.20}, {2.1, 0.66}, {3, 0.34}} {
		run := testkit.Play(t, testkit.Check(t, "rimea-4"), fmt.Sprint("species.agents=", math.Round(144*c.density))).Steps(1000)
		before := run.Agents()
		var sum, counted float64
		for id, a := range run.Steps(500).Agents() {
			if b := before[id]; b[1] > 20 && b[1] < 60 {
				sum, counted = sum+(a[1]-b[1])/5, counted+1
			}
		}
		if t.Logf("%g to the m²: %.2f m/s", counted/72, sum/counted); !within(sum/counted, c.speed, 0.2) || !within(counted/72, c.density, 0.1) {
			t.Errorf("want %.2f m/s at %g", c.speed, c.density)
		}
	}
}

func TestRiMEA6NobodyCutsTheCorner(t *testing.T) {
	if r := watched(t, 5, staysOnTheFloor(func(x, y float64) bool { return x > 10.2 || y > 10.2 }), testkit.Check(t, "rimea-6")); r.Evacuated != 20 {
		t.Error(r.Jams)
	}
}

func TestRiMEA9HalfTheExitsTakeTwiceAsLong(t *testing.T) {
	four, two := allOut(t, 1, testkit.Check(t, "rimea-9")), allOut(t, 1, testkit.Check(t, "rimea-9"), "exit.3.active=false", "exit.4.active=false")
	if ratio := two.Seconds / four.Seconds; ratio < 1.6 || ratio > 2.4 || len(four.Exits) != 4 {
		t.Errorf("two exits take %.2f times as long as %d", ratio, len(four.Exits))
	}
}

func TestRiMEA10EveryoneUsesTheirOwnExit(t *testing.T) {
	for _, f := range allOut(t, 3, testkit.Check(t, "rimea-10")).Fates {
		if f.Exit != f.Species {
			t.Errorf("%+v", f)
		}
	}
}

func TestRiMEA11SomeTakeTheFartherDoorOnceTheNearerIsQueued(t *testing.T) {
	if exits := allOut(t, 1, testkit.Check(t, "rimea-11")).Exits; exits[0].People <= exits[1].People || exits[1].People < 50 {
		t.Errorf("the exits are %v", exits)
	}
	if exits := allOut(t, 1, testkit.Check(t, "rimea-11"), "species.agents=10").Exits; exits[1].People > 0 {
		t.Errorf("with no queue, the exits are %v", exits)
	}
}

func TestRiMEA15TheCornerLiesBetweenTheStraightWays(t *testing.T) {
	source := testkit.Check(t, "rimea-15")
	straight := func(length float64) float64 {
		return allOut(t, 1, source, fmt.Sprint("world.size=20x", length), "wall.active=false", fmt.Sprintf("exit.at=[10, %g]", length), "exit.size=[20, 0.4]").Seconds
	}
	if short, corner, long := straight(44), allOut(t, 1, source).Seconds, straight(75.4); corner <= short || corner >= long {
		t.Errorf("the times are %g, %g and %g s", short, corner, long)
	}
}

func TestIMO4FlowThroughADoor(t *testing.T) {
	if flow := allOut(t, 3, testkit.Check(t, "imo-4")).Exits[0].Flow; flow > 1.33 || flow < 0.5 {
		t.Errorf("the flow is %.2f people a second", flow)
	}
}

func TestBottleneckFlowFollowsSeyfried(t *testing.T) {
	last := 0.0
	for i, measured := range []float64{1.29, 1.67, 1.90, 2.12, 2.36} {
		flow := allOut(t, 10, testkit.Check(t, "bottleneck"), fmt.Sprintf("wall.size=[2.8, %.1f]", 4.2-0.1*float64(i))).Exits[0].Flow
		if flow <= last || math.Abs(flow/measured-1) > 0.2 {
			t.Errorf("at %.1f m the flow is %.2f, and Seyfried's is %.2f", 0.8+0.1*float64(i), flow, measured)
		}
		last = flow
	}
}

// laneOrder is the share of the pairs who are in one another's path, within 3 m, that go the same way.
func laneOrder(people []rules.Person) float64 {
	var same, pairs float64
	for i, a := range people {
		for _, b := range people[:i] {
			apart := a.Place.Minus(b.Place)
			if min(a.Place.X, b.Place.X) > 11*rules.Metre && max(a.Place.X, b.Place.X) < 19*rules.Metre && apart.Length() < 3*rules.Metre && max(apart.Y, -apart.Y) < rules.Metre/4 {
				same, pairs = same+float64(rules.Flag(a.Species == b.Species)), pairs+1
			}
		}
	}
	return same / pairs
}

func TestCounterflowFormsLanes(t *testing.T) {
	var order, looks float64
	r := watched(t, 3, func(s evacuate.Sight) error {
		if s.Tick >= 1000 && s.Tick < 1500 { // both groups are then in the middle, where people who were mixed would give a half
			order, looks = order+laneOrder(s.People), looks+1
		}
		return nil
	}, testkit.Check(t, "counterflow"))
	if t.Logf("%.1f s, and an order of %.2f", r.Seconds, order/looks); r.Evacuated != r.People || !(order/looks > 0.75) {
		t.Errorf("the jams are %v", r.Jams)
	}
}
