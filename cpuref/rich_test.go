package cpuref_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

const dish = "model = 'physarum'\nworld.size = [160, 120]\n[[species]]\nagents = 4000\n"

// still is agents that go only where they are carried.
const still = dish + "rule = 'none'\nspeed = 0\n"

// moves does a step, and yields where each agent was, and the shortest way to where it is.
func moves(run testkit.Run, visit func(id int, was []float64, dx, dy float64)) {
	before, size := run.Agents(), run.Scene().World.Size
	for id, a := range run.Steps(1).Agents() {
		visit(id, before[id], math.Remainder(a[1]-before[id][1], size[0]), math.Remainder(a[2]-before[id][2], size[1]))
	}
}

// The zone is a box with a soft edge, so that its weight is known: it falls from 1 at x = 60 to nothing at x = 100.
func TestRichStepMatchesFloatRules(t *testing.T) {
	const zoned = dish + `sensor_distance = 3
sensor_distance_gain = 2500
sensor_distance_power = 9
sensor_angle_gain = 700
sensor_angle_power = 3
turn_angle = 10
turn_angle_gain = -400
turn_angle_power = 0.3
speed_gain = 300
speed_power = 40
response_ahead = 6.5
response_down = -2
saturation = 14
[[zone]]
at = [0, 60]
size = [120, 400]
soft = 39
species.speed = 4
species.speed_power = 20
species.response_ahead = -3
`
	for _, rule := range []string{"jones", "strongest"} {
		run := testkit.Play(t, zoned, "species.rule="+rule, "trail.deposit_power=0.5").Steps(12)
		naive, after, compared := newFloatSlime(run), run.Steps(1).Agents(), 0
		for id, a := range naive.agents {
			weight, m := max(0, min(1, (99.5-math.Floor(a[1])-0.5)/40)), naive.Species[0].Slime
			m.Speed.Base, m.Speed.Power, m.Ahead = 1+3*weight, 40-20*weight, 6.5-9.5*weight
			sin, cos := math.Sincos(a[3] * math.Pi / 180)
			x, y := a[1]+cos*m.Ahead, a[2]+sin*m.Ahead+m.Down
			felt := min(naive.at(naive.trail, int(math.Floor(x)), int(math.Floor(y)))/m.Saturation, 1)
			respond := func(m scene.Slime, felt float64) *scene.Slime {
				for _, r := range []*scene.Response{&m.SensorDistance, &m.SensorAngle, &m.TurnAngle, &m.Speed} {
					r.Base += r.Gain * math.Pow(felt, r.Power)
				}
				return &m
			}
			// A far sensor can reach another cell within the rounding of t.
			spread := naive.turn(id, respond(m, felt*0.9995)) - naive.turn(id, respond(m, felt*1.0005))
			m = *respond(m, felt)
			heading := a[3] + naive.turn(id, &m)
			if naive.chanced[id] || math.Abs(spread) > 1 || nearBorder(x, 0.12) || nearBorder(y, 0.12) || m.SensorDistance.Base > 40 {
				continue
			}
			compared++
			speed := math.Hypot(math.Remainder(after[id][1]-a[1], 160), math.Remainder(after[id][2]-a[2], 120))
			if math.Abs(math.Remainder(after[id][3]-heading, 360)) > 0.1 || math.Abs(speed-m.Speed.Base) > 0.025 {
				t.Fatalf("%s: agent %d goes from %v to %v; in floating point it faces %g, at the speed %g", rule, id, a, after[id], heading, m.Speed.Base)
			}
		}
		if compared < 600 {
			t.Fatalf("%s: only %d agents were free of chance", rule, compared)
		}
	}
}

func TestSteepResponseMatchesFloatAtTheEndsOfItsRange(t *testing.T) {
	const lone = "model = 'physarum'\nworld.size = [16384, 1]\ntrail = { blur = 'none', keep = 1 }\n[[species]]\nrule = 'none'\nspeed = 0\ndeposit = 100\n"
	for _, c := range []struct{ saturation, gain, power float64 }{{100, 16_000, 64}, {105, 16_000, 64}, {120, 16_000, 64}, {65535, 5000, 0.05}, {1000, 16_000, 2}} {
		run := testkit.Play(t, testkit.WithAgents(t, "x,y,heading\n0.5,0.5,0", lone), fmt.Sprint("species.saturation=", c.saturation),
			fmt.Sprint("species.speed_gain=", c.gain), fmt.Sprint("species.speed_power=", c.power)).Steps(2)
		if got, want := run.Agents()[0][1]-0.5, c.gain*math.Pow(100/c.saturation, c.power); math.Abs(got-want) > 0.015*want {
			t.Errorf("with %v it leaps %g, and %g in floating point", c, got, want)
		}
	}
}

func TestDepositSaturatesAsAPowerOfTheCount(t *testing.T) {
	for _, power := range []float64{0, 0.3, 0.5, 0.99} {
		for _, agents := range []float64{1, 2, 7, 100, 2000} {
			run := testkit.Play(t, still, "world.size=3x3", "species.spawn=point", "trail.blur=none", "trail.keep=1", "species.deposit=3",
				fmt.Sprint("species.agents=", agents), fmt.Sprint("trail.deposit_power=", power)).Steps(1)
			if got, want := run.Trail(), 3*math.Pow(agents, power); math.Abs(got[4]/want-1) > 5e-4 || got[0] != 0 {
				t.Errorf("%g agents at the power %g leave %v, and not %g", agents, power, got, want)
			}
		}
	}
}

func TestInertiaKeepsItsShareOfEachMove(t *testing.T) {
	for _, inertia := range []float64{0.5, 0.98} {
		run, velocities := testkit.Play(t, dish, "species.speed=3", fmt.Sprint("species.inertia=", inertia)), make([][2]float64, 4000)
		for range 10 {
			var moved [][2]float64
			moves(run, func(_ int, _ []float64, dx, dy float64) { moved = append(moved, [2]float64{dx, dy}) })
			for id, a := range run.Agents() {
				sin, cos := math.Sincos(a[3] * math.Pi / 180)
				v := &velocities[id]
				v[0], v[1] = inertia*v[0]+(1-inertia)*3*cos, inertia*v[1]+(1-inertia)*3*sin
				if math.Hypot(moved[id][0]-v[0], moved[id][1]-v[1]) > 0.015 {
					t.Fatalf("with inertia %g, agent %d moves %v, and %v in floating point", inertia, id, moved[id], *v)
				}
			}
		}
	}
}

func TestFlowsAndWavesMatchFloatRules(t *testing.T) {
	around := func(speed, degrees float64) func(x, y float64) (dx, dy float64) {
		return func(x, y float64) (dx, dy float64) {
			sin, cos := math.Sincos(math.Atan2(y, x) + degrees*math.Pi/180)
			return speed * cos, speed * sin
		}
	}
	for _, c := range []struct {
		more      string
		tolerance float64
		at        func(x, y float64) (dx, dy float64) // from the middle of the world
	}{
		{"[[flow]]\nspeed = 24\ndirection = 30\nstrength = 0.5", 0.005, func(_, _ float64) (dx, dy float64) { return 6 * math.Sqrt(3), 6 }},
		{"[[flow]]\nkind = 'vortex'\nspeed = 2\ndirection = 20", 0.005, around(2, 110)},
		{"[[flow]]\nkind = 'contours'\nspeed = 2\nradius = 0\nsoft = 70\n[[flow]]\nactive = false", 0.3, around(2, 90)},
		{"[events]\nw = { step = 0, pointer = 'wave', to = [80, 60], radius = 64 }", 0.01, func(x, y float64) (dx, dy float64) {
			return around(8-math.Hypot(x, y)/8, 0)(x, y)
		}},
	} {
		compared := 0
		moves(testkit.Play(t, still+c.more), func(_ int, was []float64, dx, dy float64) {
			x, y := was[1]-80, was[2]-60
			if wantX, wantY := c.at(x, y); math.Hypot(x, y) > 25 && math.Hypot(x, y) < 45 {
				if compared++; math.Hypot(dx-wantX, dy-wantY) > c.tolerance {
					t.Fatalf("%s: at (%g, %g) it carries (%g, %g), and not (%g, %g)", c.more, x, y, dx, dy, wantX, wantY)
				}
			}
		})
		if compared < 500 {
			t.Errorf("%s: only %d agents were compared", c.more, compared)
		}
	}
}

func TestNoiseIsSmoothRoundTheTorusAndPilesNothingUp(t *testing.T) {
	rows := "x,y\n"
	for i := range 160 * 120 {
		rows += fmt.Sprintf("%d.5,%d.5\n", i%160, i/160)
	}
	var field [120][160][2]float64
	run := testkit.Play(t, testkit.WithAgents(t, rows, still+"[[flow]]\nkind = 'noise'\nspeed = 4\neddy_size = 30"))
	moves(run, func(id int, _ []float64, dx, dy float64) { field[id/160][id%160] = [2]float64{dx, dy} })
	var speeds, curls, sinks, steepest float64
	for y := range 120 {
		for x := range 160 {
			left, right, up, down := field[y][(x+159)%160], field[y][(x+1)%160], field[(y+119)%120][x], field[(y+1)%120][x]
			speeds += math.Hypot(field[y][x][0], field[y][x][1]) / (160 * 120)
			curls += math.Abs(right[1] - left[1] - down[0] + up[0])
			sinks += math.Abs(right[0] - left[0] + down[1] - up[1])
			steepest = max(steepest, math.Hypot(right[0]-left[0], right[1]-left[1]), math.Hypot(down[0]-up[0], down[1]-up[1]))
		}
	}
	if speeds < 2.5 || speeds > 5 || sinks > curls/50 || steepest > 2.5 {
		t.Errorf("its mean speed is %g, its divergence is %g of its curl, and it changes by up to %g in two cells", speeds, sinks/curls, steepest)
	}
}

func TestZoneMovesOnTheTimelineAndUnderThePointer(t *testing.T) {
	run := testkit.Play(t, still+`[brush]
preset = 'none'
species.speed = 5
[[zone]]
at = [20, 60]
radius = 15
preset = 'kelp'
preset_scale = 0
species.speed = 2
[events]
away = { step = 0, set = 'zone.at', to = [300, 60], over = 8 }
brush = { step = 3, pointer = 'zone', to = [0, 0], radius = 10 }
`)
	masks := run.Rules().(*rules.Physarum).Masks
	for step := range 4 {
		centre, inside := run.Scene().Regions[0].At, 0
		moves(run, func(_ int, was []float64, dx, dy float64) {
			zone, brush, want := math.Hypot(was[1]-centre[0], was[2]-centre[1]), math.Hypot(math.Remainder(was[1], 160), math.Remainder(was[2], 120)), 0.0
			switch {
			case math.Abs(zone-15) < 2:
				return
			case zone < 15:
				want, inside = 2, inside+1
			case step == 3:
				want = 5 * max(0, min(1, 2-brush/10))
			}
			if math.Abs(math.Hypot(dx, dy)-want) > 0.06 {
				t.Fatalf("at step %d, with the zone at %v, the agent at %v moves %g, and not %g", step, centre, was, math.Hypot(dx, dy), want)
			}
		})
		if inside < 50 {
			t.Fatalf("at step %d only %d agents are in the zone", step, inside)
		}
		if step == 2 && &run.Rules().(*rules.Physarum).Masks[0] != &masks[0] {
			t.Error("the zone was drawn again, though it only moved")
		}
	}
}

func TestRegionsApplyOnlyToTheirSpecies(t *testing.T) {
	const two = dish + "spawn = 'nest'\nattraction = [0, 0]\n[[species]]\nagents = 4000\nspawn = 'nest'\nattraction = [0, 0]\n" +
		"[[nest]]\nat = [40, 60]\nradius = 20\nonly = [1]\n[[nest]]\nat = [120, 60]\nradius = 20\nonly = [2]\n"
	for _, a := range testkit.Play(t, two).Agents() {
		if math.Abs(a[1]-(80*a[0]-40)) > 21.5 {
			t.Fatalf("%v starts in the other's nest", a)
		}
	}
	without := testkit.Play(t, two).Steps(8).Agents()
	for _, region := range []string{"[[food]]\nsoft = 90", "[[light]]\nsoft = 90", "[[flow]]", "[[zone]]\nradius = 60\nspecies.speed = 2"} {
		with := testkit.Play(t, two+region+"\nonly = [2]").Steps(8).Agents()
		same := func(from, to int) bool { return slices.EqualFunc(with[from:to], without[from:to], slices.Equal) }
		if !same(0, 4000) || same(4000, 8000) {
			t.Errorf("%s leaves the first species alone: %t, and the second: %t", region, same(0, 4000), same(4000, 8000))
		}
	}
}

func TestHeldAgentsSettleInProportionToTheirNest(t *testing.T) {
	const nests = dish + "rule = 'none'\njitter = 180\nspeed = 6\nspawn = 'point'\n[[nest]]\nat = [70, 60]\nsize = [24, 20]\n[[nest]]\nat = [94, 60]\nsize = [24, 20]\nstrength = 0.25\n"
	census := func(hold string) (strong, weak, strays float64) {
		for _, a := range testkit.Play(t, nests, "species.hold="+hold).Steps(200).Agents() {
			switch {
			case math.Abs(a[1]-82) > 24 || math.Abs(a[2]-60) > 10:
				strays++
			case a[1] < 82:
				strong++
			default:
				weak++
			}
		}
		return strong, weak, strays
	}
	if strong, weak, strays := census("1"); strays > 0 || math.Abs(strong/weak-4) > 0.5 {
		t.Errorf("the strong nest has %g, the weak one %g, and %g have strayed", strong, weak, strays)
	}
	if _, _, strays := census("0"); strays < 3000 {
		t.Errorf("with no hold, only %g stray", strays)
	}
}

func TestOnlyALeapPassesAWall(t *testing.T) {
	const walled = "model = 'physarum'\nworld.size = [400, 3]\ntrail = { blur = 'none', keep = 1 }\n[[wall]]\nat = [50, 1]\nsize = [4, 9]\n" +
		"[[species]]\nrule = 'none'\nspeed = 0\nsaturation = 1\n"
	for gain, want := range map[string]float64{"127": 0.5, "128": 128.5, "450": 0.5} { // the last would land in the wall
		if x := testkit.Play(t, testkit.WithAgents(t, "x,y,heading\n0.5,1.5,0", walled), "species.speed_gain="+gain).Steps(2).Agents()[0][1]; x != want {
			t.Errorf("a move of %s ends at %g", gain, x)
		}
	}
}

func TestEaseOfAZoneStartsFromWhatWasInForce(t *testing.T) {
	const eases = "[[zone]]\n[events]\n1 = { step = 0, set = 'zone.at', to = [0, 0], over = 2 }\n2 = { step = 0, set = 'zone.species.speed', to = 3, over = 2 }"
	s := testkit.Play(t, dish+eases).Steps(1).Scene()
	if speed, err := s.Get("zone.species.speed"); err != nil || speed != "2" || !slices.Equal(s.Regions[0].At, []float64{40, 30}) {
		t.Errorf("half way, the zone is at %v with the speed %s: %v", s.Regions[0].At, speed, err)
	}
	err := testkit.Play(t, dish+eases).Apply(&scene.Set{Key: "zone.species.speed", To: toml.String("own"), Over: 9})
	testkit.Refused(t, err, "ease it to a number")
}

func TestAfterimageIsAMeanThatFadesToNothing(t *testing.T) {
	run := testkit.Play(t, testkit.WithAgents(t, "x,y,heading\n0.5,0.5,0", dish+"rule = 'none'"), "look.afterimage=1").Steps(1)
	for step := range 40 {
		want := math.Pow(0.8, float64(step)) * (1 << rules.RememberedFraction)
		if got := float64(run.Rules().Layout().Memory(run.State())[1] - 1); got > want || got < want-4 {
			t.Fatalf("%d steps after a visit, a cell remembers %g, and not %g", step, got, want)
		}
		run.Steps(1)
	}
}

func TestRichRuleKeepsThePlainOnesTopSpeed(t *testing.T) {
	const fast = "model = 'physarum'\nworld.size = [999, 3]\n[[species]]\nrule = 'none'\nspeed = 120\nspeed_gain = 120\nsaturation = 1\ndeposit = 99\n"
	for _, far := range []string{"", "[[zone]]\nat = [900, 1]"} {
		if x := testkit.Play(t, testkit.WithAgents(t, "x,y,heading\n0.5,1.5,0", fast+far)).Steps(2).Agents()[0][1]; math.Abs(x-248.5) > 0.01 {
			t.Errorf("with %q, two steps end at %g", far, x)
		}
	}
}

func TestBlurSpreadsAShapeAndKeepsItsSum(t *testing.T) {
	spread := func(blur string) (cells, sum float64) {
		for _, ground := range testkit.Play(t, dish+"[[food]]\ntext = 'I'\nsize = [40, 40]", "food.blur="+blur).Rules().(*rules.Physarum).Terrain.Cells {
			cells, sum = cells+float64(min(ground, 1)), sum+float64(ground)
		}
		return cells, sum
	}
	cells, sum := spread("0")
	if wider, same := spread("12"); wider < 2*cells || math.Abs(same/sum-1) > 0.01 {
		t.Errorf("%g cells with the sum %g become %g with %g", cells, sum, wider, same)
	}
}
