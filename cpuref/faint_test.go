package cpuref_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

const jonesSide = 200

// floatJones is Jones's model as he gives it, in float64: agents move one at a time, in a random order.
func floatJones(run testkit.Run, steps int) []float64 {
	agents, random := run.Agents(), rand.New(rand.NewPCG(uint64(run.Scene().Seed), 3))
	trail, spare, taken := make([]float64, jonesSide*jonesSide), make([]float64, jonesSide*jonesSide), make([]bool, jonesSide*jonesSide)
	cellOf := func(x, y float64) int { return int(y+jonesSide)%jonesSide*jonesSide + int(x+jonesSide)%jonesSide }
	for _, a := range agents {
		a[3], taken[cellOf(a[1], a[2])] = a[3]*math.Pi/180, true
	}
	reach := run.Scene().Species[0].Slime.SensorDistance.Base
	for range steps {
		random.Shuffle(len(agents), func(i, j int) { agents[i], agents[j] = agents[j], agents[i] })
		copy(spare, trail)
		for _, a := range agents {
			sin, cos := math.Sincos(a[3])
			read := func(dx, dy float64) float64 { return trail[cellOf(a[1]+reach*dx, a[2]+reach*dy)] }
			front, left, right := read(cos, sin), read((cos+sin)/math.Sqrt2, (sin-cos)/math.Sqrt2), read((cos-sin)/math.Sqrt2, (sin+cos)/math.Sqrt2)
			switch {
			case front < min(left, right):
				a[3] += math.Pi / 4 * float64(2*random.IntN(2)-1)
			case front <= max(left, right) && left != right:
				a[3] += math.Copysign(math.Pi/4, right-left)
			}
			sin, cos = math.Sincos(a[3])
			x, y := math.Mod(a[1]+cos+jonesSide, jonesSide), math.Mod(a[2]+sin+jonesSide, jonesSide)
			if from, to := cellOf(a[1], a[2]), cellOf(x, y); to == from || !taken[to] {
				taken[from], taken[to] = false, true
				a[1], a[2], spare[to] = x, y, spare[to]+5
			} else {
				a[3] = 2 * math.Pi * random.Float64()
			}
		}
		blurAndTurn(trail, spare, 1)
		blurAndTurn(spare, trail, 0.9)
		trail, spare = spare, trail
	}
	return trail
}

// blurAndTurn blurs the rows of a square, and writes them as columns.
func blurAndTurn(to, from []float64, keep float64) {
	for y := range jonesSide {
		row := from[y*jonesSide:][:jonesSide]
		for x := range row {
			to[x*jonesSide+y] = keep / 3 * (row[(x+jonesSide-1)%jonesSide] + row[x] + row[(x+1)%jonesSide])
		}
	}
}

// veinEdges counts how often all the rows and columns cross the mean of the trail.
func veinEdges(trail []float64) (edges float64) {
	mean := sum(trail) / float64(len(trail))
	for i, amount := range trail {
		for _, next := range []int{i - i%jonesSide + (i+1)%jonesSide, (i + jonesSide) % len(trail)} {
			edges += float64(rules.Flag(amount > mean != (trail[next] > mean)))
		}
	}
	return edges
}

func TestFinerTrailFollowsAFaintScentAsFloatsDo(t *testing.T) {
	t.Parallel()
	var floating, usual, fine float64
	count := max(*seeds, 4)
	for seed := range count {
		play := func(bits string) testkit.Run {
			return testkit.Play(t, jones, "species.sensor_distance=22", "trail.fraction_bits="+bits, fmt.Sprint("seed=", seed+1))
		}
		floating += veinEdges(floatJones(play("10"), 1000)) / float64(count)
		if seed < *seeds {
			usual += veinEdges(play("10").Steps(1000).Trail()) / float64(*seeds)
		}
		fine += veinEdges(play("16").Steps(1000).Trail()) / float64(count)
	}
	if t.Logf("vein edges: %.0f in float64, %.0f with 16 bits, and %.0f with 10", floating, fine, usual); math.Abs(fine/floating-1) > 0.1 || usual < 1.2*floating {
		t.Error("16 bits are not like floats, or 10 already are")
	}
}

func TestFinerTrailHasALowerCapAndTheSameUnits(t *testing.T) {
	const pile = "model = 'physarum'\nworld.size = [3, 3]\ntrail = { blur = 'none', keep = 1 }\n[[species]]\nagents = 9\nspawn = 'point'\nspeed = 0\ndeposit = 100\n"
	for _, c := range []struct {
		bits, power string
		first, most float64
	}{{"10", "1", 900, 65535}, {"16", "1", 900, 1023.984375}, {"16", "0.5", 300, 1023.984375}, {"22", "0.5", 15.99975, 15.99975}} {
		run := testkit.Play(t, pile, "trail.fraction_bits="+c.bits, "trail.deposit_power="+c.power)
		if first, most := slices.Max(run.Steps(1).Trail()), slices.Max(run.Steps(80).Trail()); math.Abs(first/c.first-1) > 3e-4 || math.Abs(most-c.most) > 1e-4 {
			t.Errorf("%+v: got %g and %g", c, first, most)
		}
	}
	run := testkit.Play(t, pile+"[events]\n1 = { step = 1, set = 'trail.fraction_bits', to = 14 }").Steps(2)
	if got := slices.Max(run.Trail()); got != 1800 {
		t.Errorf("a change of bits leaves %g", got)
	}
}
