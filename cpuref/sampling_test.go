package cpuref_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

// Agents set out along x from the middle. The light makes the scent 255 in the row or the rod ahead, and the food 255 × ratio all round it.
func TestSamplingHasItsDistributions(t *testing.T) {
	const agents = 20_000
	for _, size := range []string{"[255, 255]", "[255, 15, 15]"} {
		for _, c := range []struct{ ratio, sharpness float64 }{{1, 3}, {2, 0}, {1.5, 3}, {3, 2}, {1.05, 16}, {40, 0.5}} {
			middle := strings.NewReplacer("255", "127.5", "15", "7.5", "[", "", "]", "").Replace(size)
			header := "x,y,z"[:2*strings.Count(size, ",")+1]
			run := testkit.Play(t, testkit.WithAgents(t, header+",heading\n"+strings.Repeat(middle+",0\n", agents), fmt.Sprintf(
				"model = 'physarum'\nworld = { size = %s, edge = 'bounce' }\nspecies = [{ rule = 'sampling', sensor_distance = 30, sensor_angle = 90, turn_angle = 10, speed = 4, food = %g, light = %g, sharpness = %g }]\n"+
					"food = [{ shape = 'everywhere' }]\nlight = [{ size = %s }]", size, 255*c.ratio, 255*(c.ratio-1), c.sharpness, strings.NewReplacer("255]", "1]", "15", "1").Replace(size))))
			var factors []float64
			turned, before := 0.0, run.Agents()[0]
			for _, a := range run.Steps(1).Agents() {
				var way mgl64.Vec3
				for axis := range run.Scene().World.Size {
					way[axis] = a[1+axis] - before[1+axis]
				}
				factors, turned = append(factors, (way.Len()/4-0.1)/0.9), turned+float64(rules.Flag(way[0] < 0.995*way.Len()))/agents
			}
			odds := math.Pow(c.ratio, c.sharpness)
			if want := odds / (1 + odds); math.Abs(turned-want) > 0.012 {
				t.Errorf("in %s, %+v turns %.3f of the agents, want %.3f", size, c, turned, want)
			}
			slices.Sort(factors)
			for i, f := range factors {
				x := f * math.Sqrt(8/math.Pi) // in Maxwell and Boltzmann's own units
				if below := math.Erf(x/math.Sqrt2) - math.Sqrt(2/math.Pi)*x*math.Exp(-x*x/2); math.Abs(below-float64(i)/agents) > 0.012 {
					t.Fatalf("in %s, %.3f of the lengths are under %.3f, want %.3f", size, float64(i)/agents, f, below)
				}
			}
		}
	}
}

func TestStarvedAgentsTakeAnyBirthplaceOfTheirSpecies(t *testing.T) {
	for _, size := range []string{"40x40", "40x40x8"} {
		run := testkit.Play(t, "model = 'physarum'\n[[species]]\nagents = 30\nspeed = 0\n[[species]]\nagents = 30\nhunger = 500", "world.size="+size)
		born, moved := run.Agents(), 0
		for id, a := range run.Steps(3).Agents() {
			at := slices.IndexFunc(born, func(b []float64) bool { return slices.Equal(a[:3], b[:3]) })
			if moved += int(rules.Flag(at != id)); at < 0 || id < 30 && at != id {
				t.Fatalf("in %s, agent %d is at %v", size, id, a)
			}
		}
		if moved < 25 {
			t.Errorf("in %s, only %d agents have taken another's birthplace", size, moved)
		}
	}
}

// The points are in their own units, stray from their filaments by a cell or so, and a fifth of them lie anywhere.
func TestTraceFindsKnownFilaments(t *testing.T) {
	t.Parallel()
	random, table := rand.New(rand.NewPCG(1, 2)), "x,y,z,weight\n"
	curves := []func(s float64) mgl64.Vec3{
		func(s float64) mgl64.Vec3 { return mgl64.Vec3{s, s, s} },
		func(s float64) mgl64.Vec3 { return mgl64.Vec3{s, 0.9 - 0.7*s, 0.8 - 2.4*s*(1-s)} },
		func(s float64) mgl64.Vec3 { return mgl64.Vec3{0.5 + 0.4*math.Cos(7*s), s, 0.5 + 0.4*math.Sin(7*s)} },
		func(s float64) mgl64.Vec3 { return mgl64.Vec3{0.1, 0.1 + 0.2*s, s} },
	}
	inUnits := func(p mgl64.Vec3) mgl64.Vec3 { return p.Mul(3e22).Add(mgl64.Vec3{-1e22, 5e22, 0}) }
	var truth, points []mgl64.Vec3
	for i, curve := range curves {
		for s := 0.0; s <= 1; s += []float64{0.006, 0.006, 0.003, 0.009}[i] { // about every half cell
			truth = append(truth, inUnits(curve(s)))
		}
	}
	for i := range 500 {
		p := truth[random.IntN(len(truth))].Add(mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(3e22 / 56))
		if i%5 == 0 {
			p = inUnits(mgl64.Vec3{random.Float64(), random.Float64(), random.Float64()})
		}
		points, table = append(points, p), table+fmt.Sprintf("%g,%g,%g,%g\n", p[0], p[1], p[2], 1e41*math.Exp(0.5*random.NormFloat64()))
	}
	score := func(settings ...string) (found, right float64) {
		run := testkit.Play(t, testkit.WithPoints(t, table, testkit.Check(t, "filaments")), settings...).Steps(200)
		lattice, trace := run.Scene().Lattice(), run.Trail()
		var cells []mgl64.Vec3
		for level, i := 10*sum(trace)/float64(len(trace)), 0; i < len(trace); i++ {
			if trace[i] > level {
				cells = append(cells, mgl64.Vec3{float64(i % 64), float64(i / 64 % 64), float64(i / 4096)}.Mul(lattice.Spacing[0]).Add(lattice.Origin()))
			}
		}
		return shareNear(truth, cells, lattice.Spacing[0]), shareNear(cells, truth, 3*lattice.Spacing[0])
	}
	found, right := score()
	t.Logf("it finds %.3f of the filaments, and %.3f of what it finds is on one; for the points themselves, those are %.3f and %.3f",
		found, right, shareNear(truth, points, 3e22/56), shareNear(points, truth, 3*3e22/56))
	if found < 0.9 || right < 0.9 {
		t.Error("that is too little")
	}
	if found, _ := score("species.sharpness=0", "species.hunger=0", "species.agents=20k"); found > 0.1 {
		t.Errorf("agents that smell nothing find %.3f", found)
	}
}

// shareNear is the share of some places that are within a distance of any of some others.
func shareNear(places, others []mgl64.Vec3, distance float64) (share float64) {
	for _, p := range places {
		if slices.ContainsFunc(others, func(o mgl64.Vec3) bool { return o.Sub(p).Len() <= distance }) {
			share += 1 / float64(len(places))
		}
	}
	return share
}

func TestTablesAreFittedTogetherInAnyOrder(t *testing.T) {
	const world = "model = 'physarum'\nworld = { size = [12, 7], margin = 0.1, edge = 'bounce' }\ntrail = { blur = 'none', keep = 1 }\nspecies = [{ agents = 1, deposit = 0, food = 0.1 }]"
	rows := []string{"-48,1000,1", "48,1000,2", "1,1019,1", "2,1020,3", "1,980,0"}
	for upward, want := range map[string]map[int]float64{
		"false": {3*12 + 1: 0.025, 3*12 + 10: 0.05, 5*12 + 6: 0.1},
		"true":  {3*12 + 1: 0.025, 3*12 + 10: 0.05, 1*12 + 6: 0.1},
	} {
		slices.Reverse(rows)
		for cell, amount := range testkit.Play(t, testkit.WithPoints(t, strings.Join(rows, "\n"), world), "world.upward="+upward).Steps(1).Trail() {
			if math.Abs(amount-want[cell]) > 0.002 {
				t.Errorf("with upward %s, cell %d has %g, want %g", upward, cell, amount, want[cell])
			}
		}
	}
}
