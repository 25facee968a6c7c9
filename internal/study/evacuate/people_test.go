package evacuate_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
	"github.com/throng/throng/internal/testkit"
)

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

func TestTraitsFollowTheirDistributions(t *testing.T) {
	const mean, spread = 60.0, 15.0
	normal := func(z float64) float64 { return math.Erfc(-z/math.Sqrt2) / 2 }
	variance := math.Log(1 + spread*spread/mean/mean)
	for name, below := range map[string]func(float64) float64{
		"even":      func(x float64) float64 { return (x - mean + spread) / 2 / spread },
		"normal":    func(x float64) float64 { return normal((x - mean) / spread) },
		"lognormal": func(x float64) float64 { return normal((math.Log(x/mean) + variance/2) / math.Sqrt(variance)) },
	} {
		crowd := testkit.Play(t, twoDoors, "species.delay=60", "species.delay_spread=15", "species.delay_distribution="+name,
			"species.desired_speed=1.2", "species.desired_speed_spread=0.3", "species.desired_speed_distribution="+name).Rules().(*rules.Crowd)
		delays, speeds := make([]float64, 20_000), make([]float64, 20_000)
		for id := range delays {
			delays[id] = float64(crowd.DelayOf(uint32(id), 0)) / scene.CrowdSteps
			speeds[id] = float64(crowd.SpeedOf(uint32(id), new(rules.Person))) * scene.CrowdSteps / rules.Metre * mean / 1.2
		}
		for trait, values := range [][]float64{delays, speeds} {
			slices.Sort(values)
			for _, share := range []float64{0.02, 0.16, 0.5, 0.84, 0.98} {
				if got := below(values[int(share*float64(len(values)))]); math.Abs(got-share) > 0.025 { // a speed is a whole number of 0.01 m/s
					t.Errorf("%s, trait %d: %g of the people are below the value for %.3f", name, trait, share, got)
				}
			}
		}
	}
}

const entrance = `model = "crowd"
world.size = [12, 4]
species = [{ agents = 30 }]
source = [{ at = [1, 2], size = [2, 4], rate = 2 }]
exit = [{ at = [12, 2], size = [1, 4] }]
[events]
`

func TestSourceLetsPeopleInAtItsRate(t *testing.T) {
	for _, f := range allOut(t, 1, entrance).Fates {
		if math.Abs(f.Entered-float64(f.ID)/2) > 0.1 || f.Left < f.Entered+9.5/1.2 {
			t.Errorf("%+v", f)
		}
	}
	if last := allOut(t, 1, entrance+"1 = { step = 500, set = 'source.rate', to = 1 }").Fates[29]; math.Abs(last.Entered-24) > 0.2 {
		t.Errorf("at half the rate from 5 s, the last is %+v", last)
	}
	if r := repeated(t, 1, entrance+"1 = { step = 480, set = 'source.active', to = false }"); r.Evacuated != 10 || !strings.Contains(r.Jams[0], "20 never came in") {
		t.Errorf("got %+v", r.Report)
	}
}

func TestSourceWaitsForRoom(t *testing.T) {
	apart := func(s evacuate.Sight) error {
		for i, a := range s.People {
			for _, b := range s.People[:i] {
				if a.Stage == rules.Inside && b.Stage == rules.Inside && a.Place.Minus(b.Place).Length() < rules.Metre*39/100 {
					return fmt.Errorf("%+v and %+v overlap", a, b)
				}
			}
		}
		return nil
	}
	if r := watched(t, 1, apart, entrance, "source.rate=50", "source.size=[0.6, 0.6]"); r.Evacuated != 30 || r.Fates[29].Entered < 5 {
		t.Errorf("got %+v", r.Report)
	}
}

func TestGroupsCrossToTheirOwnExits(t *testing.T) {
	for _, f := range allOut(t, 2, `model = "crowd"
world.size = [14, 14]
species = [{ agents = 25, exits = [1] }, { agents = 25, exits = [2] }]
nest = [{ at = [7, 12], size = [4, 4], only = [1] }, { at = [2, 7], size = [4, 4], only = [2] }]
exit = [{ at = [7, 0], size = [4, 1] }, { at = [14, 7], size = [1, 4] }]`).Fates {
		if f.Exit != f.Species {
			t.Errorf("%+v", f)
		}
	}
}

func TestOnlyTheQuickestRouteAvoidsASlowArea(t *testing.T) {
	source := "slow = [{ at = [2, 3], size = [3, 6], speed = 0.15 }]\n" + twoDoors
	if shortest, quickest := allOut(t, 1, source), allOut(t, 1, source, "species.route=quickest"); shortest.Exits[0].People != 10 || quickest.Exits[1].People != 10 || quickest.Seconds >= shortest.Seconds {
		t.Errorf("the shortest gives %+v, and the quickest %+v", shortest.Report, quickest.Report)
	}
}

// Each queue carries some of the other group along to its own exit.
func TestNobodyPlugsAnotherSpeciesExit(t *testing.T) {
	if r := allOut(t, 8, `model = "crowd"
world.size = [6, 4]
species = [{ agents = 20, exits = [1] }, { agents = 20, exits = [2] }]
exit = [{ at = [6, 1], size = [0.2, 1] }, { at = [6, 3], size = [0.2, 1] }]`); r.Seconds > 40 {
		t.Errorf("20 people to each exit of 1 m take %.0f s", r.Seconds)
	}
}

// Their routes hug its rim, so whoever steps aside is led straight back.
func TestPeoplePassOneAnotherBesideASlowArea(t *testing.T) {
	allOut(t, 12, `model = "crowd"
world.size = [6, 5]
species = [{ agents = 8, parameters = "corridor", route = "quickest", exits = [1] }, { agents = 8, parameters = "fitted", route = "quickest", exits = [2], delay_spread = 10 }]
exit = [{ at = [0, 1.7], size = [0.6, 1.3] }, { at = [6, 0.9], size = [0.2, 1] }]
slow = [{ at = [0.6, 2.2], radius = 1.8, speed = 0.3 }]`)
}
