package cpuref_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

const strands = "model = 'strands'\n[[species]]\n"

var calm = []string{"target.path=still", "species.turbulence=0", "species.separation=0", "species.alignment=0", "species.cohesion=0"}

// closest is the least distance between two bodies. It measures no pair that is farther apart on one axis alone.
func closest(agents [][]float64) float64 {
	agents = slices.Clone(agents)
	slices.SortFunc(agents, func(a, b []float64) int { return int(1024 * (a[1] - b[1])) })
	least := math.Inf(1)
	for i, a := range agents {
		for j := i + 1; j < len(agents) && agents[j][1]-a[1] < least; j++ {
			if b := agents[j]; max(math.Abs(b[2]-a[2]), math.Abs(b[3]-a[3])) < least {
				least = min(least, between(a, b))
			}
		}
	}
	return least
}

func lead(t *testing.T, run testkit.Run, to ...float64) {
	t.Helper()
	testkit.OK(t, run.Apply(&scene.Point{Gesture: scene.Lead, Stroke: scene.Stroke{From: to, To: to}}))
}

func TestFlockFollowsTheTarget(t *testing.T) {
	run := testkit.Play(t, strands)
	for range 20 {
		sin, cos := math.Sincos(float64(run.Steps(100).Step()) * 2 * math.Pi / 480)
		if off := centre(run.Agents()).Sub(mgl64.Vec3{200 + 112*cos, 200, 200 + 112*sin}).Len(); off > 80 {
			t.Errorf("at step %d the flock is %.0f from the target", run.Step(), off)
		}
	}
	for _, to := range []mgl64.Vec3{{80, 300, 100}, {320, 90, 250}} {
		if lead(t, run, to[:]...); centre(run.Steps(500).Agents()).Sub(to).Len() > 20 {
			t.Errorf("led to %v, the flock is at %v", to, centre(run.Agents()))
		}
	}
}

func TestDragNarrowsTheFlock(t *testing.T) {
	for seed := range 6 {
		width := func(drag string) (mean float64) {
			run := testkit.Play(t, strands, "target.path=still", "species.drag="+drag, fmt.Sprint("seed=", seed)).Steps(300)
			for range 100 {
				mean += breadth(run.Steps(10).Agents()) / 100
			}
			return mean
		}
		if loose, tight := width("1"), width("3"); tight > 0.8*loose {
			t.Errorf("with seed %d it is %.1f wide at a drag of 1, and %.1f at 3", seed, loose, tight)
		} else {
			t.Logf("%.1f and %.1f", loose, tight)
		}
	}
}

func TestThirteenNeverOverlap(t *testing.T) {
	for seed := range 6 {
		run, least := testkit.Play(t, strands, fmt.Sprint("seed=", seed), fmt.Sprint("species.spread=", seed%3)), math.Inf(1)
		for range 2000 {
			least = min(least, closest(run.Steps(1).Agents()))
		}
		if least < 0.98*8 || least > 8.1 {
			t.Errorf("with seed %d the closest two came to %.3f, and they touch at 8", seed, least)
		}
	}
}

func TestShoalOverlapsLittle(t *testing.T) {
	run, least := testkit.Play(t, "shoal"), math.Inf(1)
	for range 150 {
		least = min(least, closest(run.Steps(1).Agents()))
	}
	diameter := 2 * run.Scene().Species[0].Strand.Radius
	if t.Logf("the worst overlap is %.1f%% of a diameter", 100*(1-least/diameter)); least < 0.8*diameter {
		t.Error("that is too much")
	}
}

func TestFlockStreamsThroughTheOpeningAndRoundSolids(t *testing.T) {
	run := testkit.Play(t, strands+`agents = 60
[[wall]]
shape = "opening"
radius = 25
[[wall]]
at = [110, 200, 205]
radius = 20
[[wall]]
at = [270, 230, 200]
size = [20, 50, 50]`, "target.path=still", "target.at=[0.85, 0.2, 0.5]")
	lead(t, run, 45, 200, 200)
	for range 900 {
		for _, a := range run.Steps(1).Agents() {
			beyond := func(off, half float64) float64 { return max(math.Abs(off)-half, 0) }
			screen := math.Hypot(beyond(a[1]-200, 2), max(25-math.Hypot(a[2]-200, a[3]-200), 0))
			box := mgl64.Vec3{beyond(a[1]-270, 10), beyond(a[2]-230, 25), beyond(a[3]-200, 25)}.Len()
			if gap := min(screen, box, between(a, []float64{1, 110, 200, 205, 0, 0, 0})-20); gap < 3.99 {
				t.Fatalf("at step %d a body of radius 4 is %.3f from a solid: %v", run.Step(), gap, a)
			}
		}
	}
	if behind := slices.DeleteFunc(run.Agents(), func(a []float64) bool { return a[1] < 200 }); len(behind) > 0 {
		t.Errorf("%d bodies never got through: %v", len(behind), behind)
	}
}

func TestCollisionMovesTheStrandItself(t *testing.T) {
	strand := func(iterations string) []uint32 {
		source := testkit.WithAgents(t, "x,y,z\n200,200,200\n203,200,200", strands)
		run := testkit.Play(t, source, append(calm, "world.iterations="+iterations)...).Steps(30)
		return run.State().Agents[rules.MassesWord:][:16*rules.MassWords]
	}
	with, without, moved := strand("24"), strand("0"), 0
	for word := 0; word < len(with); word += rules.MassWords {
		if math.Abs(float64(with[word])-float64(without[word])) > 100 {
			moved++
		}
	}
	if moved < 8 {
		t.Errorf("the collision moved %d of the strand's 16 masses", moved)
	}
}

func TestStrandsStayBoundedAndComeToRest(t *testing.T) {
	// The speed limit is out of the way, so that only the dynamics bound the speeds.
	run, random := testkit.Play(t, strands+"max_speed = 24\nspread = 1"), rand.New(rand.NewPCG(1, 2))
	var means [2]float64
	fastest := func() (speed float64) {
		for _, a := range run.Agents() {
			_, velocity := body(a)
			speed = max(speed, velocity.Len())
		}
		return speed
	}
	for jump := range 1000 {
		lead(t, run, 150+100*random.Float64(), 150+100*random.Float64(), 150+100*random.Float64())
		for range 10 {
			run.Steps(10)
			if means[jump/500] += fastest() / 5000; fastest() > 20 {
				t.Fatalf("at step %d a body moves at %g", run.Step(), fastest())
			}
		}
	}
	if means[1] > 1.1*means[0] {
		t.Errorf("the top speed grows from %.2f to %.2f", means[0], means[1])
	}
	for _, setting := range calm {
		key, value, _ := strings.Cut(setting, "=")
		testkit.OK(t, run.Apply(&scene.Set{Key: key, To: toml.ParseValue(value)}))
	}
	before := run.Steps(3000).Agents()
	for id, a := range run.Steps(60).Agents() {
		if between(a, before[id]) > 0.25 || fastest() > 0.03 {
			t.Fatalf("body %d went from %v to %v in a second", id, before[id], a)
		}
	}
}
