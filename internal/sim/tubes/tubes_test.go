package tubes

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/throng/throng/internal/scene"
)

func TestPressuresKeepKirchhoffsLaw(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 50 {
		const nodes = 60
		c, wires := newCircuit(nodes), map[[2]int32]float64{}
		for i := range int32(150) {
			// The even nodes are one piece and the odd ones another, since the first wires run along each.
			a, b := i, i+2
			if b >= nodes {
				a = random.Int32N(nodes)
				b = 2*random.Int32N(nodes/2) + a%2
			}
			g := math.Pow(10, -5*random.Float64())
			c.join(a, b, g)
			c.join(b, a, g)
			wires[[2]int32{a, b}] += g
		}
		var left [nodes]trials
		for i := range 40 {
			from := random.IntN(nodes)
			left[from][i%trialCount]++
			left[2*random.IntN(nodes/2)+from%2][i%trialCount]--
		}
		copy(c.inflow, left[:])
		pressure := c.solve()
		for ends, g := range wires {
			for trial := range trialCount {
				flux := g * (pressure[ends[0]][trial] - pressure[ends[1]][trial])
				left[ends[0]][trial], left[ends[1]][trial] = left[ends[0]][trial]-flux, left[ends[1]][trial]+flux
			}
		}
		for node := range left {
			for _, amount := range left[node] {
				if !(math.Abs(amount) < 1e-9) {
					t.Fatalf("node %d is left with %g", node, amount)
				}
			}
		}
	}
}

func TestWidthIsTerosFunctionOfTheFlux(t *testing.T) {
	for _, power := range []float64{0.5, 1, 1.8, 4} {
		r, _ := drawn(power, 1, "F")
		for flux := 0.002; flux < 1500; flux *= 1.3 {
			if got, want := r.widthFor(flux), 1/(1+math.Pow(flux, -power)); math.Abs(got/want-1) > 3e-3 {
				t.Fatalf("at a power of %g, a flux of %g calls for %g, want %g", power, flux, got, want)
			}
		}
	}
}

// drawn makes tubes whose nodes are characters: F is food with slime on it, f is food without, and # is slime.
func drawn(power, flux float64, rows ...string) (*Rules, *Pump) {
	s := scene.New(scene.Physarum)
	s.World.Size = []float64{float64(len(rows[0]) + 1), float64(len(rows) + 1)}
	s.Tubes.Grain, s.Tubes.Power, s.Tubes.Flux, s.Tubes.Appetite, s.Tubes.Youth = 1, power, flux, 0, 50
	r, p := NewRules(s, nil), new(Pump)
	p.Load(make([]uint32, r.Words()))
	slime := func(x, y int) uint32 {
		if y < len(rows) && x < len(rows[y]) && (rows[y][x] == '#' || rows[y][x] == 'F') {
			return 255
		}
		return 0
	}
	for y, row := range rows {
		for x, c := range row {
			here, node := slime(x, y), &p.Survey[r.NodeOf(int32(x), int32(y))]
			if *node = (here << Here) | ((here & slime(x+1, y)) << Right) | ((here & slime(x, y+1)) << Down); c == 'F' || c == 'f' {
				*node |= 255 << Food
			}
		}
	}
	return r, p
}

func (p *Pump) play(r *Rules, rounds uint32) {
	for key := range rounds {
		p.Adapt(r, key)
		p.Surveyed(r)
	}
}

// Tero's own test: two tubes between two foods. Here there is a dead end too.
func TestShorterTubeStarvesTheLongerAndADeadEnd(t *testing.T) {
	r, p := drawn(1.8, 2,
		"F###########F#####",
		"#...........#.....",
		"#...........#.....",
		"#...........#.....",
		"#############.....")
	p.play(r, 5)
	short, long, deadEnd := r.NodeOf(6, 0), r.NodeOf(6, 4), r.NodeOf(16, 0)
	if p.widthAt(long) < 0.03 || p.widthAt(short) < p.widthAt(long) {
		t.Errorf("at first the widths are %g and %g", p.widthAt(short), p.widthAt(long))
	}
	p.play(r, 100)
	if want := 1 / (1 + math.Pow(2, -1.8)); math.Abs(p.widthAt(short)-want) > 0.002 || p.widthAt(long) > 1e-3 || p.widthAt(deadEnd) != 0 {
		t.Errorf("the widths are %g, %g and %g, want %g, 0 and 0", p.widthAt(short), p.widthAt(long), p.widthAt(deadEnd), want)
	}
	if levels := p.Levels(); uint16(levels[short]) != 256 || uint16(levels[long]) > 8 || levels[short]>>Boost != uint32(256*3*p.widthAt(short)) {
		t.Errorf("the levels are %#x and %#x", levels[short], levels[long])
	}
}

func TestGroundIsNewAgainOnceForAFoodThatIsNotJoined(t *testing.T) {
	for row, want := range map[string]int{"F####F#######..f": 1, "F####F#######...": 0, "F############...": 8} {
		r, p := drawn(1.8, 2, row)
		searches := 0
		for range 40 {
			p.play(r, 1)
			if p.ages[11] == 0 {
				searches++
			}
		}
		if searches != want {
			t.Errorf("%s searches %d times, want %d", row, searches, want)
		}
	}
}
