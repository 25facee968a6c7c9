package measure_test

import (
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
)

type wants map[measure.Measure]float64

func check(t *testing.T, name string, got measure.Values, want wants, within float64) {
	t.Helper()
	for m, value := range want {
		if !(math.Abs(got[m]-value) <= within*max(1, value)) && !(math.IsNaN(value) && math.IsNaN(got[m])) {
			t.Errorf("%s: %s is %g, not %g", name, m, got[m], value)
		}
	}
}

func of(run testkit.Run) measure.Values { return measure.Of(run.Scene(), run.Rules(), run.State()) }

func TestSlimeOfAKnownTrail(t *testing.T) {
	const two = "model = 'physarum'\nworld.size = [100, 60]\nworld.edge = 'bounce'\nmeasure.blur = 0\n[[species]]\nagents = 1\n[[species]]\nagents = 1"
	for species, want := range []wants{
		{measure.Coverage: (65*45 - 55*35 + 5*35) / 6000.0, measure.TotalTrail: 2*(65*45-55*35) + 3*5*35, measure.Junctions: 2, measure.Loops: 2},
		{measure.Coverage: (65*45 - 55*35) / 6000.0, measure.TotalTrail: 2 * (65*45 - 55*35), measure.Junctions: 0, measure.Loops: 1},
		{measure.Coverage: 5 * 35 / 6000.0, measure.TotalTrail: 3 * 5 * 35, measure.Junctions: 0, measure.Loops: 0},
	} {
		// The first species has a frame, and the second a bar across it.
		run := testkit.Play(t, two, fmt.Sprint("measure.species=", species))
		state := run.State()
		for i := range 6000 {
			switch x, y := i%100-50, i/100-30; {
			case max(x, -x) <= 2 && max(y, -y) <= 17:
				state.Cells[6000+i] = 3 << rules.TrailFraction
			case max(x, -x) <= 32 && max(y, -y) <= 22 && (max(x, -x) > 27 || max(y, -y) > 17):
				state.Cells[i] = 2 << rules.TrailFraction
			}
		}
		got := measure.Of(run.Scene(), run.Rules(), state)
		check(t, fmt.Sprint("species ", species), got, want, 0)
		check(t, fmt.Sprint("species ", species), got, wants{measure.NetworkLength: []float64{240, 200, 30}[species], measure.Milling: math.NaN()}, 0.03)
	}
}

func TestSlimeAgainstItsTrailInFloats(t *testing.T) {
	for _, edge := range []string{"wrap", "bounce"} {
		const width, height, blur = 90, 50, 2
		run := testkit.Play(t, "war", "world.size=90x50", "species.agents=900", "measure.blur=2", "world.edge="+edge).Steps(60)
		trail, total, covered := run.Trail(), 0.0, 0.0
		for _, amount := range trail {
			total += amount
		}
		near := func(at, size int) int {
			if edge == "wrap" {
				return (at + size) % size
			}
			return max(0, min(at, size-1))
		}
		for i := range width * height {
			var sum float64
			for k := range 25 {
				cell := near(i/width+k/5-blur, height)*width + near(i%width+k%5-blur, width)
				sum += trail[cell] + trail[width*height+cell]
			}
			covered += float64(rules.Flag(sum/25 > total/(width*height)))
		}
		check(t, edge, of(run), wants{measure.TotalTrail: total, measure.Coverage: covered / (width * height)}, 1e-12)
	}
}

func flockOf(t *testing.T, size string, settings []string, rows ...[6]float64) testkit.Run {
	csv := "x,y,z,vx,vy,vz\n"
	for _, row := range rows {
		csv += strings.ReplaceAll(strings.Trim(fmt.Sprintf("%f", row), "[]"), " ", ",") + "\n"
	}
	return testkit.Play(t, testkit.WithAgents(t, csv, "model = 'boids'\nworld.size = "+size+"\n[[species]]\nvision = 10"), settings...)
}

func TestFlocksWhoseAnswersAreKnown(t *testing.T) {
	var mill, tilted, astride, rank [][6]float64
	for i := range 40 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 20)
		mill = append(mill, [6]float64{100 + 50*cos, 100 + 50*sin, 0, -sin, cos, 0})
		tilted = append(tilted, [6]float64{100 + 50*cos, 100 + 30*sin, 100 + 40*sin, -sin, 0.6 * cos, 0.8 * cos})
		astride = append(astride, [6]float64{math.Mod(210+50*cos, 200), math.Mod(180+50*sin, 200), 0, sin, -cos, 0})
		rank = append(rank, [6]float64{float64(10 + 3*(i%20) + 100*(i/20)), 50, 0, 0, 0.5 + float64(i%2), 0})
	}
	round := wants{measure.Polarisation: 0, measure.Milling: 1, measure.NearestNeighbour: 100 * math.Sin(math.Pi/40), measure.Groups: 1}
	flat, walled, pair := "[200, 200]", []string{"world.edge=bounce"}, [][6]float64{{1, 5, 0, 1, 0, 0}, {191, 5, 0, -1, 0, 0}}
	for name, c := range map[string]struct {
		testkit.Run
		wants
	}{
		"a mill":                      {flockOf(t, flat, walled, mill...), round},
		"a tilted mill":               {flockOf(t, "[200, 200, 200]", walled, tilted...), round},
		"a mill on a torus's corners": {flockOf(t, flat, nil, astride...), round},
		"a mill with short links":     {flockOf(t, flat, []string{"measure.link=7"}, mill...), wants{measure.Groups: 40}},
		"two ranks abreast":           {flockOf(t, flat, walled, rank...), wants{measure.Polarisation: 1, measure.Milling: 0, measure.NearestNeighbour: 3, measure.Groups: 2}},
		"a pair across an edge":       {flockOf(t, flat, nil, pair...), wants{measure.Polarisation: 0, measure.NearestNeighbour: 10, measure.Groups: 1}},
		"the same between walls":      {flockOf(t, flat, walled, pair...), wants{measure.NearestNeighbour: 190, measure.Groups: 2}},
		"one alone":                   {flockOf(t, flat, nil, pair[0]), wants{measure.Polarisation: 1, measure.Milling: 0, measure.NearestNeighbour: math.NaN(), measure.Groups: 1}},
		"a pile": {
			testkit.Play(t, "model = 'boids'\n[[species]]\nagents = 100_000\nspawn = 'point'"), wants{measure.NearestNeighbour: 0, measure.Groups: 1},
		},
	} {
		check(t, name, of(c.Run), c.wants, 1e-3)
	}
}

// byAllPairs measures a flock from the rows of its CSV, in the plainest way.
func byAllPairs(run testkit.Run, link float64) wants {
	s, axes := run.Scene(), len(run.Scene().World.Size)
	var (
		places, headings  []mgl64.Vec3
		centre, sum, spin mgl64.Vec3
		nearest, groups   float64
	)
	for _, row := range run.Agents() {
		var place, velocity mgl64.Vec3
		copy(place[:axes], row[1:])
		if copy(velocity[:], row[1+axes:]); s.Measure.Species == 0 || row[0] == float64(s.Measure.Species) {
			places, headings = append(places, place), append(headings, velocity.Normalize())
		}
	}
	n := float64(len(places))
	way := func(from, to mgl64.Vec3) mgl64.Vec3 {
		way := to.Sub(from)
		for axis := 0; axis < axes && s.World.Edge == scene.Wrap; axis++ {
			way[axis] = math.Remainder(way[axis], s.World.Size[axis])
		}
		return way
	}
	for axis, side := range s.World.Size {
		var turned complex128
		for _, p := range places {
			centre[axis], turned = centre[axis]+p[axis]/n, turned+cmplx.Rect(1, 2*math.Pi*p[axis]/side)
		}
		if s.World.Edge == scene.Wrap {
			centre[axis] = cmplx.Phase(turned) / (2 * math.Pi) * side
		}
	}
	var mean mgl64.Vec3
	for _, p := range places {
		mean = mean.Add(way(centre, p).Mul(1 / n))
	}
	seen := make([]bool, len(places))
	for i, p := range places {
		sum, spin = sum.Add(headings[i]), spin.Add(way(centre, p).Sub(mean).Normalize().Cross(headings[i]))
		least := math.Inf(1)
		for j, other := range places {
			if j != i {
				least = min(least, way(p, other).Len())
			}
		}
		if nearest += least; seen[i] {
			continue
		}
		groups++
		for front := []int{i}; len(front) > 0; front = front[1:] {
			for j, other := range places {
				if !seen[j] && way(places[front[0]], other).Len() <= link {
					seen[j], front = true, append(front, j)
				}
			}
		}
	}
	return wants{measure.Polarisation: sum.Len() / n, measure.Milling: spin.Len() / n, measure.NearestNeighbour: nearest / n, measure.Groups: groups}
}

func TestFlocksAgainstAllPairs(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for seed := range 24 {
		link := float64(2 + dice.IntN(25))
		source := fmt.Sprintf("seed = %d\nmodel = 'boids'\nworld.size = %s\nworld.edge = '%s'\nmeasure = { link = %g, species = %d }\n"+
			"[[species]]\nagents = 200\nspawn = 'disc'\nspawn_centre = [0.1, 0.9]\n[[species]]\nagents = 100",
			seed, []string{"[300, 200]", "[120, 90, 70]"}[seed%2], []string{"wrap", "bounce"}[seed/2%2], link, seed%3)
		if seed%6 == 5 {
			source = fmt.Sprintf("seed = %d\nmodel = 'strands'\nmeasure.link = %g\n[[species]]\nagents = 100", seed, link)
		}
		run := testkit.Play(t, source).Steps(30)
		check(t, source, of(run), byAllPairs(run, link), 1e-9)
	}
}

func TestCrowdsWhoseAnswersAreKnown(t *testing.T) {
	const hall = "model = 'crowd'\nworld.size = [20, 20]\nexit = [{ at = [19.5, 10], size = [1, 20] }]\n[[species]]\ndesired_speed = 1.25\ndesired_speed_spread = 0"
	lattice := "x,y\n"
	for i := range 400 {
		lattice += fmt.Sprintf("%g,%g\n", 3+0.5*float64(i%20), 3+0.5*float64(i/20))
	}
	standing := testkit.Play(t, testkit.WithAgents(t, lattice, hall))
	check(t, "a lattice", of(standing), wants{measure.Inside: 400, measure.Evacuated: 0, measure.MeanSpeed: 0, measure.PeakDensity: 4, measure.LastOut: math.NaN()}, 0.01)

	pair := testkit.Play(t, testkit.WithAgents(t, "x,y\n14,5\n4,15\n", hall)).Steps(600)
	check(t, "a pair", of(pair), wants{measure.Inside: 1, measure.Evacuated: 1, measure.MeanSpeed: 1.25, measure.PeakDensity: 3 / (math.Pi * 1.44), measure.LastOut: 4}, 0.02)
	check(t, "nobody", of(pair.Steps(700)), wants{measure.Inside: 0, measure.Evacuated: 2, measure.MeanSpeed: math.NaN(), measure.PeakDensity: 0, measure.LastOut: 12}, 0.02)
}

func TestCrowdAgainstItsRows(t *testing.T) {
	run := testkit.Play(t, "room", "species.agents=60")
	var (
		rows [][]float64
		last float64
	)
	for range 1200 {
		before := len(rows)
		if rows = slices.DeleteFunc(run.Steps(1).Agents(), func(row []float64) bool { return row == nil }); len(rows) < before {
			last = float64(run.Step()) / scene.CrowdSteps
		}
	}
	var speed, peak float64
	for _, row := range rows {
		speed += math.Hypot(row[3], row[4]) / float64(len(rows))
	}
	for size, x := run.Scene().World.Size, 0.0; x <= size[0]; x += 0.25 {
		for y := 0.0; y <= size[1]; y += 0.25 {
			var density float64
			for _, row := range rows {
				density += 3 / (math.Pi * 1.44) * math.Pow(max(0, 1-math.Pow(math.Hypot(row[1]-x, row[2]-y)/1.2, 2)), 2)
			}
			peak = max(peak, density)
		}
	}
	n := float64(len(rows))
	if n == 0 || n == 60 {
		t.Fatalf("%g are inside, which tests too little", n)
	}
	check(t, "room", of(run), wants{measure.Inside: n, measure.Evacuated: 60 - n, measure.MeanSpeed: speed, measure.PeakDensity: peak, measure.LastOut: last}, 1e-5)
}

func TestSpeciesToMeasureMustExist(t *testing.T) {
	run := testkit.Play(t, "ink")
	testkit.Refused(t, run.Apply(&scene.Set{Key: "measure.species", To: toml.Number(2)}), "measure.species is 2, but the scene has 1")
}

func TestEveryMeasureIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile(testkit.InDocs(t, "measures.md"))
	testkit.OK(t, err)
	for m := range measure.Measure(len(measure.Values{})) {
		if !strings.Contains(string(manual), "| `"+m.String()+"` |") {
			t.Errorf("docs/measures.md does not define `%s`", m)
		}
	}
}

func BenchmarkMeasures(b *testing.B) {
	for preset, steps := range map[string]int{"veins": 60, "murmuration": 2, "hall": 60} {
		b.Run(preset, func(b *testing.B) {
			run := testkit.Play(b, preset).Steps(steps)
			for state := run.State(); b.Loop(); {
				measure.Of(run.Scene(), run.Rules(), state)
			}
		})
	}
}
