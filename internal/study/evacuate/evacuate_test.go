package evacuate_test

import (
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// staysOnTheFloor fails if anyone is in a wall or, given a region that they must keep to, outside it.
func staysOnTheFloor(allowed func(x, y float64) bool) evacuate.Observer {
	return func(seconds float64, c *rules.Crowd, people []rules.Boid) error {
		for id, p := range people {
			cell := p.Place.Floor(c.TerrainFraction())
			if c.Terrain.IsWall(cell.X, cell.Y) || allowed != nil && !allowed(float64(p.Place.X)/rules.Metre, float64(p.Place.Y)/rules.Metre) {
				return fmt.Errorf("at %g s person %d is at %s", seconds, id, c.Where(p.Place))
			}
		}
		return nil
	}
}

func start(t *testing.T, source string, settings ...string) (*runner.Runner, error) {
	t.Helper()
	return runner.New(gputest.Show(testkit.Script(t, source, settings...)), runner.Options{CPU: true})
}

func repeated(t *testing.T, runs int, allowed func(x, y float64) bool, source string, settings ...string) evacuate.Report {
	t.Helper()
	var (
		all   []evacuate.Run
		crowd *rules.Crowd
	)
	for seed := range runs {
		s, err := start(t, source, append(settings, fmt.Sprint("seed=", 1+seed))...)
		testkit.OK(t, err)
		crowd = s.Rules().(*rules.Crowd)
		run, err := evacuate.UntilOut(t.Context(), s, staysOnTheFloor(allowed))
		testkit.OK(t, err)
		all = append(all, run)
	}
	return evacuate.Summarise("test", crowd, all)
}

func allOut(t *testing.T, runs int, source string, settings ...string) evacuate.Report {
	t.Helper()
	r := repeated(t, runs, nil, source, settings...)
	if t.Logf("%v: %.1f s, exits %.2f", settings, r.Seconds, r.Exits); r.Evacuated != r.People {
		t.Errorf("%v: %v", settings, r.Jams)
	}
	return r
}

func TestRiMEA1WalkingSpeed(t *testing.T) {
	if r := allOut(t, 1, testkit.Check(t, "rimea-1")); r.Seconds < 26 || r.Seconds > 34 {
		t.Errorf("40 m took %g s", r.Seconds)
	}
}

func TestRiMEA6NobodyCutsTheCorner(t *testing.T) {
	if r := repeated(t, 5, func(x, y float64) bool { return x > 10.2 || y > 10.2 }, testkit.Check(t, "rimea-6")); r.Evacuated != 20 {
		t.Error(r.Jams)
	}
}

func TestRiMEA9HalfTheExitsTakeTwiceAsLong(t *testing.T) {
	four, two := allOut(t, 1, testkit.Check(t, "rimea-9")), allOut(t, 1, testkit.Check(t, "rimea-9"), "exit.3.active=false", "exit.4.active=false")
	if ratio := two.Seconds / four.Seconds; ratio < 1.6 || ratio > 2.4 || len(four.Exits) != 4 {
		t.Errorf("two exits take %.2f times as long as %d", ratio, len(four.Exits))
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

func TestSpeedFallsWithDensity(t *testing.T) {
	last := math.Inf(1)
	for _, density := range []float64{0.5, 1, 2, 3} {
		run := testkit.Play(t, testkit.Check(t, "corridor"), fmt.Sprint("species.agents=", 180*density)).Steps(500)
		before := run.Agents()
		var speed, counted float64
		for id, a := range run.Steps(500).Agents() {
			if b := before[id]; b[1] > 20 && b[1] < 40 {
				speed, counted = speed+(a[1]-b[1])/5, counted+1
			}
		}
		weidmann := 1.34 * (1 - math.Exp(-1.913*(1/density-1/5.4)))
		if t.Logf("%g to the m²: %.2f m/s, and Weidmann's %.2f", density, speed/counted, weidmann); speed/counted >= last {
			t.Error("that is no slower")
		}
		last = speed / counted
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
	r := repeated(t, 3, holds, source, "species.agents=35", "species.wall_repulsion=0.0001", "species.desired_speed=3.5", "species.time_gap=0.05")
	if r.Evacuated == 0 {
		t.Error("nobody moved")
	}
}

const twoDoors = `model = "crowd"
world.size = [20, 6]
species = [{ agents = 10 }]
nest = [{ at = [6, 3], size = [3, 3] }]
exit = [{ at = [0, 3], size = [1, 2] }, { at = [20, 3], size = [1, 2] }]
[events]
`

func TestClosingAWayReroutesPeople(t *testing.T) {
	for event, farther := range map[string]float64{
		"": 0,
		"1 = { step = 100, set = 'exit.1.active', to = false }":                        10,
		"1 = { step = 50, paint = 'wall', from = [2, 0], to = [2, 6], radius = 0.05 }": 10,
	} {
		if exits := allOut(t, 1, twoDoors+event).Exits; exits[1].People != farther {
			t.Errorf("with %q, the exits are %v", event, exits)
		}
	}
}

func TestJamEndsWithAReport(t *testing.T) {
	r := repeated(t, 1, nil, twoDoors+"1 = { step = 100, set = 'exit.active', to = false }")
	if r.Evacuated != 0 || len(r.Jams) != 1 || !strings.Contains(r.Jams[0], "10 still inside made no progress for 30 s; all are sealed off") {
		t.Errorf("got %+v", r)
	}
	r = repeated(t, 1, nil, twoDoors+"1 = { step = 100, set = 'species.desired_speed', to = 0.001 }")
	if len(r.Jams) != 1 || !strings.Contains(r.Jams[0], "the foremost is at (") {
		t.Errorf("got %+v", r)
	}
	r = repeated(t, 1, nil, twoDoors+"1 = { time = '0s', every = '1s', restart = true }\n2 = { time = '0s', every = '20s', paint = 'wall', to = [1, 1], radius = 0.1 }")
	if len(r.Jams) != 1 || !strings.Contains(r.Jams[0], "nobody has left for 600 s") {
		t.Errorf("got %+v", r)
	}
}

func TestPeopleStartApartAndVary(t *testing.T) {
	run := testkit.Play(t, "room")
	crowd, people := run.Rules().(*rules.Crowd), run.Agents()
	for i, a := range people {
		for j, b := range people[:i] {
			if math.Hypot(a[1]-b[1], a[2]-b[2])*rules.Metre < float64(crowd.RadiusOf(uint32(i), 0)+crowd.RadiusOf(uint32(j), 0))-1 {
				t.Fatalf("%v and %v overlap", a, b)
			}
		}
	}
	waiting := 0
	for id, a := range run.Steps(100).Agents() {
		if a[1] == people[id][1] && a[2] == people[id][2] {
			waiting++
		}
	}
	if waiting < 55 || waiting > 95 {
		t.Errorf("%d of 150 wait after 1 s, with delays from 0 to 2 s", waiting)
	}
}

func TestFaultyPlansSayWhere(t *testing.T) {
	room := testkit.Check(t, "imo-4")
	for setting, want := range map[string][]string{
		"exit.active=false":    {"there is no exit"},
		"wall.size=[0.2, 3.2]": {"the start area at (0.0, 0.0) m is sealed off"},
		"wall.size=[0.2, 2.7]": {"the door at (7.9, 2.5) m is narrower than a person"},
		"species.agents=400":   {"the start area around (", "is too small", "of 400 people fit"},
	} {
		_, err := start(t, room, setting)
		testkit.Refused(t, err, want...)
	}
}

func TestPaintedJPEGPlanIsUnderstood(t *testing.T) {
	sheet := canvas.New(400, 240, 1)
	sheet.Box(canvas.Rect{W: 400, H: 240}, 0, color.NRGBA{255, 255, 255, 255})
	sheet.Box(canvas.Rect{X: 30, Y: 30, W: 90, H: 180}, 20, color.NRGBA{63, 72, 204, 255})
	sheet.Box(canvas.Rect{X: 370, Y: 160, W: 20, H: 50}, 4, color.NRGBA{34, 177, 76, 255})
	sheet.Box(canvas.Rect{X: 140, Y: 180, W: 30, H: 30}, 0, color.NRGBA{195, 195, 195, 255})
	for _, l := range [][4]float64{{10, 10, 390, 10}, {390, 10, 390, 230}, {390, 230, 10, 230}, {10, 230, 10, 10}, {180, 230, 230, 60}, {290, 10, 300, 170}} {
		sheet.Line(l[0], l[1], l[2], l[3], 2.5, color.NRGBA{A: 255})
	}
	file, err := os.Create(filepath.Join(t.TempDir(), "plan.jpg"))
	testkit.OK(t, err)
	defer file.Close()
	testkit.OK(t, jpeg.Encode(file, image.Image(sheet.RGBA), &jpeg.Options{Quality: 60}))

	// The way from the far corner is about 24 m, round both inner walls.
	r := allOut(t, 1, "model = 'crowd'", "world.plan="+file.Name(), "world.metres_per_pixel=0.05", "species.agents=30")
	if len(r.Exits) != 1 || r.Exits[0].X < 18 || r.Seconds < 19 || r.Seconds > 40 {
		t.Errorf("got %+v", r)
	}
}

func TestLastTwoDoNotWaitForEachOtherAtADoor(t *testing.T) {
	pair := testkit.WithAgents(t, "x,y\n3.7,2.25\n3.7,1.75", `model = "crowd"
world.size = [6, 4]
species = [{ parameters = "fitted" }]
wall = [{ points = [[4, 0], [4, 1.4]], width = 0.2 }, { points = [[4, 2.6], [4, 4]], width = 0.2 }]
exit = [{ at = [5.75, 2], size = [0.5, 4] }]`)
	if plain, ours := repeated(t, 1, nil, pair, "species.fidget=0"), repeated(t, 5, nil, pair); plain.Evacuated != 0 || ours.Evacuated != 2 || ours.P95 > 6 {
		t.Errorf("the plain model gives %+v, and ours %+v", plain, ours)
	}
}

func TestJammedRunsStayOutOfTheMean(t *testing.T) {
	s, err := start(t, "room")
	testkit.OK(t, err)
	r := evacuate.Summarise("", s.Rules().(*rules.Crowd), []evacuate.Run{{Seconds: 10}, {Seconds: 90, Jam: "stuck"}, {Seconds: 20}})
	if r.Seconds != 15 || r.P95 != 20 || len(r.Jams) != 1 || len(r.Each) != 3 {
		t.Errorf("%+v", r)
	}
}
