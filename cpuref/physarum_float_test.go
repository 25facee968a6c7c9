package cpuref_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
)

// floatSlime is the rules of one species, written naively in float64.
type floatSlime struct {
	*scene.Scene
	w, h   int
	agents [][]float64 // species, x, y, degrees
	trail  []float64
	random *rand.Rand
	// chanced marks the agents whose last step turned on chance, or came within rounding of another outcome.
	chanced []bool
}

func newFloatSlime(run testkit.Run) *floatSlime {
	s := run.Scene()
	return &floatSlime{
		s, int(s.World.Size[0]), int(s.World.Size[1]), run.Agents(), run.Trail(),
		rand.New(rand.NewPCG(uint64(s.Seed), 1)), make([]bool, s.Agents()),
	}
}

func (f *floatSlime) at(cells []float64, x, y int) float64 {
	switch {
	case x >= 0 && x < f.w && y >= 0 && y < f.h:
	case f.World.Edge == scene.Bounce:
		x, y = max(0, min(x, f.w-1)), max(0, min(y, f.h-1))
	default:
		x, y = (x%f.w+f.w)%f.w, (y%f.h+f.h)%f.h
	}
	return cells[y*f.w+x]
}

func nearBorder(v, margin float64) bool { return math.Abs(v-math.Round(v)) < margin }

func (f *floatSlime) turn(id int, m *scene.Slime) float64 {
	a := f.agents[id]
	sense := func(degrees float64) float64 {
		sin, cos := math.Sincos((a[3] + degrees) * math.Pi / 180)
		x, y := a[1]+cos*m.SensorDistance.Base, a[2]+sin*m.SensorDistance.Base
		f.chanced[id] = f.chanced[id] || nearBorder(x, 0.03) || nearBorder(y, 0.03)
		return f.at(f.trail, int(math.Floor(x)), int(math.Floor(y)))
	}
	left, front, right, turn := sense(-m.SensorAngle.Base), sense(0), sense(m.SensorAngle.Base), m.TurnAngle.Base
	switch {
	case m.Rule == scene.NoRule, front > left && front > right, m.Rule == scene.Strongest && front >= left && front >= right:
		return 0
	case m.Rule == scene.Jones && front < left && front < right:
		f.chanced[id] = true
		return turn * float64(2*f.random.IntN(2)-1)
	case left > right:
		return -turn
	case right > left:
		return turn
	case m.Rule == scene.Jones:
		return 0
	}
	f.chanced[id] = true
	return turn * (2*f.random.Float64() - 1)
}

func (f *floatSlime) move() {
	m := &f.Species[0].Slime
	clear(f.chanced)
	for id, a := range f.agents {
		a[3] += f.turn(id, m)
		sin, cos := math.Sincos(a[3] * math.Pi / 180)
		for axis, step := range []float64{cos, sin} {
			at, side := a[1+axis]+step*m.Speed.Base, f.World.Size[axis]
			f.chanced[id] = f.chanced[id] || nearBorder(at/side, 0.002/side)
			if f.World.Edge == scene.Wrap {
				at = math.Mod(at+side, side)
			} else if at < 0 || at >= side {
				at, a[3] = max(0.5, min(at, side-0.5)), 180*float64(1-axis)-a[3]
			}
			a[1+axis] = at
		}
	}
}

func (f *floatSlime) diffuse() {
	for _, a := range f.agents {
		cell := int(a[2])*f.w + int(a[1])
		f.trail[cell] = min(f.trail[cell]+f.Species[0].Slime.Deposit, f.Trail.Cap)
	}
	r, before := int(f.Trail.BlurRadius), slices.Clone(f.trail)
	binomial := func(k int) float64 { return 1 / (math.Gamma(float64(r+k+1)) * math.Gamma(float64(r-k+1))) }
	total := 0.0
	clear(f.trail)
	for dy := -r; dy <= r; dy++ {
		for dx := -r; dx <= r; dx++ {
			var weight float64
			switch blur := f.Trail.Blur; {
			case blur == scene.GaussianBlur:
				weight = binomial(dx) * binomial(dy)
			case blur == scene.BoxBlur, blur == scene.CrossBlur && dx*dx+dy*dy <= 1, dx == 0 && dy == 0:
				weight = 1
			default:
				continue
			}
			total += weight
			for y := range f.h {
				for x := range f.w {
					f.trail[y*f.w+x] += weight * f.at(before, x+dx, y+dy)
				}
			}
		}
	}
	for i, sum := range f.trail {
		f.trail[i] = sum / total * f.Trail.Keep
	}
}

func TestOneStepMatchesFloatRules(t *testing.T) {
	for i := range 24 {
		settings := []string{
			"species.rule=" + []string{"strongest", "jones", "none"}[i%3], "trail.blur=" + []string{"box", "gaussian", "cross", "none"}[i%4],
			"world.edge=" + []string{"wrap", "bounce"}[i/12], fmt.Sprint("trail.blur_radius=", 1+i%5), "species.agents=2000", "species.speed=2.3",
		}
		run := testkit.Play(t, "ink", settings...).Steps(15)
		naive := newFloatSlime(run)
		naive.move()
		agents, compared := run.Steps(1).Agents(), 0
		for id, a := range agents {
			if b := naive.agents[id]; !naive.chanced[id] {
				if compared++; math.Hypot(a[1]-b[1], a[2]-b[2]) > 0.002 || math.Abs(math.Remainder(a[3]-b[3], 360)) > 0.01 {
					t.Fatalf("%v: agent %d is %v, and %v in floating point", settings, id, a, b)
				}
			}
		}
		if compared < 900 {
			t.Fatalf("%v: only %d agents were free of chance", settings, compared)
		}
		naive.agents = agents
		naive.diffuse()
		for cell, amount := range run.Trail() {
			if math.Abs(amount-naive.trail[cell]) > 0.002 {
				t.Fatalf("%v: cell %d is %g, and %g in floating point", settings, cell, amount, naive.trail[cell])
			}
		}
	}
}

// inkStatistics are the mean trail, the share of cells at 0.05 or more, and the share of the trail in the top tenth of cells.
func inkStatistics(trail []float64) (s [3]float64) {
	slices.Sort(trail)
	cells := float64(len(trail))
	for i, amount := range trail {
		if s[0] += amount; amount >= 0.05 {
			s[1]++
		}
		if float64(i) >= 0.9*cells {
			s[2] += amount
		}
	}
	return [3]float64{s[0] / cells, s[1] / cells, s[2] / s[0]}
}

func TestInkLessonHasTheOriginalStatistics(t *testing.T) {
	const runs, floatRuns = 200, 40
	var exact, floating [3]float64
	for seed := range runs {
		run := testkit.Play(t, "ink", fmt.Sprint("seed=", seed))
		if seed < floatRuns {
			naive := newFloatSlime(run)
			for range 300 {
				naive.move()
				naive.diffuse()
			}
			for i, value := range inkStatistics(naive.trail) {
				floating[i] += value / floatRuns
			}
		}
		for i, value := range inkStatistics(run.Steps(300).Trail()) {
			exact[i] += value / runs
		}
	}
	t.Logf("cpuref %.3f, float64 %.3f", exact, floating)
	// The original program's means and deviations over 200 runs. The bounds are three standard errors of a difference.
	means, deviations := [3]float64{0.395, 0.297, 0.820}, [3]float64{0.052, 0.047, 0.050}
	for i := range exact {
		if math.Abs(exact[i]-means[i]) > 3*deviations[i]*math.Sqrt(2.0/runs) {
			t.Errorf("statistic %d is %.3f, and %.3f in the original", i, exact[i], means[i])
		}
		if math.Abs(exact[i]-floating[i]) > 3*deviations[i]*math.Sqrt(1.0/runs+1.0/floatRuns) {
			t.Errorf("statistic %d is %.3f, and %.3f in floating point", i, exact[i], floating[i])
		}
	}
}
