package cpuref_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/throng/throng/internal/testkit"
)

// jones is the set-up of Jones 2010.
const jones = `model = "physarum"
[world]
size = [200, 200]
exclusive = true
[trail]
fraction_bits = 16
[[species]]
agents = 6000
rule = "jones"
sensor_angle = 45
`

func sum(values []float64) (total float64) {
	for _, v := range values {
		total += v
	}
	return total
}

// meshSize is the mean distance, along the rows, from one vein to the next.
func meshSize(trail []float64) float64 {
	mean, veins := sum(trail)/float64(len(trail)), 0
	for i := 1; i < len(trail); i++ {
		if trail[i] > mean && trail[i-1] <= mean {
			veins++
		}
	}
	return float64(len(trail)) / float64(veins)
}

func TestLongerSensorsMakeACoarserMesh(t *testing.T) {
	last := 0.0
	for _, distance := range []int{3, 9, 15, 25} {
		size := 0.0
		for seed := range 3 {
			size += meshSize(testkit.Play(t, jones, fmt.Sprint("species.sensor_distance=", distance), fmt.Sprint("seed=", seed)).Steps(500).Trail()) / 3
		}
		if t.Logf("sensor distance %d: a vein every %.1f cells", distance, size); size < 1.1*last {
			t.Errorf("that is not clearly coarser than %.1f", last)
		}
		last = size
	}
}

func TestExclusionKeepsOneAgentToACell(t *testing.T) {
	run := testkit.Play(t, jones+"[events]\n1 = { step = 30, pointer = 'pour', to = [20, 20], radius = 3 }",
		"world.size=60x60", "species.agents=2500", "species.spawn=point", "species.respawn=0.05", "species.speed=2.5")
	start := run.Agents()
	for step := range 100 {
		taken := map[[2]int]bool{}
		for _, a := range run.Agents() {
			taken[[2]int{int(a[1]), int(a[2])}] = true
		}
		if len(taken) != 2500 {
			t.Fatalf("at step %d, 2500 agents are on %d cells", step, len(taken))
		}
		run.Steps(1)
	}
	still := 0
	for id, a := range run.Agents() {
		if a[1] == start[id][1] && a[2] == start[id][2] {
			still++
		}
	}
	if still > 1250 {
		t.Errorf("%d agents are where they started", still)
	}
}

func TestTotalTrailMeetsItsFormula(t *testing.T) {
	for _, blur := range []string{"box", "gaussian", "cross", "none"} {
		run := testkit.Play(t, jones, "world.exclusive=false", "trail.blur="+blur, "trail.blur_radius=2").Steps(120)
		if got, want := sum(run.Trail()), 6000*5*0.9/(1-0.9); math.Abs(got/want-1) > 0.001 {
			t.Errorf("with the blur %s, the trail totals %.0f, want %.0f", blur, got, want)
		} else {
			t.Logf("%s: %.0f of %.0f", blur, got, want)
		}
	}
}

func TestFaintTrailDecaysToZero(t *testing.T) {
	run := testkit.Play(t, jones+"[events]\n1 = { step = 10, set = 'species.deposit', to = 0 }", "trail.keep=0.97").Steps(10)
	if before, after := sum(run.Trail()), sum(run.Steps(400).Trail()); before == 0 || after != 0 {
		t.Errorf("the trail went from %g to %g", before, after)
	}
}

func TestSpeciesPartOrMixByTheirAttraction(t *testing.T) {
	shared := func(attraction string) float64 {
		trail := testkit.Play(t, "model = 'physarum'\nworld.size = [160, 160]\n[[species]]\n[[species]]", "species.agents=6000",
			"species.1.attraction=[1,"+attraction+"]", "species.2.attraction=["+attraction+",1]").Steps(300).Trail()
		both := 0.0
		for i, amount := range trail[:len(trail)/2] {
			both += 2 * min(amount, trail[len(trail)/2+i])
		}
		return both / sum(trail)
	}
	apart, alone, together := shared("-1"), shared("0"), shared("1")
	if t.Logf("trail shared: %.3f repelling, %.3f indifferent, %.3f attracting", apart, alone, together); apart > alone/2 || together < 0.7 || alone > together/2 {
		t.Error("the species do not part and mix")
	}
}

func TestNothingPassesAThinWall(t *testing.T) {
	// A diamond one cell thick, whose cells touch only at their corners, and a square.
	for _, corners := range []string{"[[50.5, 20.5], [80.5, 50.5], [50.5, 80.5], [20.5, 50.5], [50.5, 20.5]]", "[[20.5, 20.5], [80.5, 20.5], [80.5, 80.5], [20.5, 80.5], [20.5, 20.5]]"} {
		for i, speed := range []string{"0.4", "1.4", "17", "35"} {
			run := testkit.Play(t, "model = 'physarum'\nworld.size = [101, 101]\n[[wall]]\nwidth = 1\npoints = "+corners, "species.agents=3000", "species.spawn=disc",
				"species.spawn_radius=0.15", "species.jitter=40", "species.speed="+speed, "trail.blur_radius=6", "trail.blur="+[]string{"box", "gaussian", "cross", "box"}[i]).Steps(150)
			reach := func(x, y int) float64 {
				dx, dy := math.Abs(float64(x-50)), math.Abs(float64(y-50))
				if corners[2] == '5' {
					return dx + dy
				}
				return max(dx, dy)
			}
			farthest := 0.0
			for cell, amount := range run.Trail() {
				if amount > 0 {
					farthest = max(farthest, reach(cell%101, cell/101))
				}
			}
			for _, a := range run.Agents() {
				farthest = max(farthest, reach(int(a[1]), int(a[2])))
			}
			if farthest != 29 {
				t.Errorf("at speed %s, the slime reaches %g cells out, and the wall is at 30", speed, farthest)
			}
		}
	}
}

func TestFoodDrawsAndLightRepels(t *testing.T) {
	within := func(layer string) (count int) {
		for _, a := range testkit.Play(t, jones+"[["+layer+"]]\nradius = 30\nsoft = 40", "world.exclusive=false").Steps(200).Agents() {
			if math.Hypot(a[1]-100, a[2]-100) < 45 {
				count++
			}
		}
		return count
	}
	if food, plain, light := within("food"), within("nest"), within("light"); food < 2*plain || light > plain/3 {
		t.Errorf("agents in the disc: %d with food, %d with nothing, %d with light", food, plain, light)
	}
}

func TestSpeedRespondsToTheTrail(t *testing.T) {
	run := testkit.Play(t, "ink", "world.edge=wrap", "species.saturation=6", "species.speed_gain=3", "species.speed_power=1.5").Steps(30)
	before, trail := run.Agents(), run.Trail()
	for id, a := range run.Steps(1).Agents() {
		b := before[id]
		want := 0.9 + 3*math.Pow(min(trail[int(b[2])*90+int(b[1])]/6, 1), 1.5)
		if got := math.Hypot(math.Remainder(a[1]-b[1], 90), math.Remainder(a[2]-b[2], 90)); math.Abs(got-want) > 0.01 {
			t.Fatalf("agent %d moved %g, want %g", id, got, want)
		}
	}
}

func TestAgentsRespawnAtTheirRate(t *testing.T) {
	run := testkit.Play(t, "ink", "species.agents=20000", "species.respawn=0.1")
	born, home := run.Agents(), 0
	for id, a := range run.Steps(20).Agents() {
		if slices.Equal(a, born[id]) {
			home++
		}
	}
	if home < 1850 || home > 2150 {
		t.Errorf("%d of 20000 respawned in a step, at a rate of 0.1", home)
	}
}

func TestSwarmDriftsInNoDirection(t *testing.T) {
	// At a speed of four least units, rounding toward one side would be an eighth of every move.
	for _, speed := range []float64{0.004, 1} {
		const seeds, steps, agents = 12, 25, 20_000
		var drift [2]float64
		for seed := range seeds {
			run := testkit.Play(t, jones, "world.exclusive=false", fmt.Sprint("species.agents=", agents), fmt.Sprint("species.speed=", speed), fmt.Sprint("seed=", seed))
			before := run.Agents()
			for id, a := range run.Steps(steps).Agents() {
				for axis := range drift {
					drift[axis] += math.Remainder(a[1+axis]-before[id][1+axis], 200) / (speed * steps * agents * seeds)
				}
			}
		}
		if t.Logf("speed %g: drift %.4f of the speed", speed, drift); math.Hypot(drift[0], drift[1]) > 0.005 {
			t.Error("the swarm drifts")
		}
	}
}

func TestMillionAgentsOnOneCellOverflowNothing(t *testing.T) {
	// Their deposit is 2^40 in the trail's units, which would wrap to nothing.
	pile := []string{"world.size=41x41", "species.agents=1048576", "species.spawn=point", "species.speed=0", "species.deposit=1024", "trail.keep=1"}
	if most := slices.Max(testkit.Play(t, "model = 'physarum'", append(pile, "trail.blur=none")...).Steps(2).Trail()); most != 65535 {
		t.Errorf("the cell holds %g", most)
	}
	for _, blur := range []string{"box", "gaussian"} {
		full := testkit.Play(t, "model = 'physarum'", append(pile, "species.spawn=uniform", "trail.blur="+blur, "trail.blur_radius=16")...).Steps(2).Trail()
		if least, most := slices.Min(full), slices.Max(full); least != 65535 || most != 65535 {
			t.Errorf("the widest %s blur of full cells gives %g to %g", blur, least, most)
		}
	}
}
