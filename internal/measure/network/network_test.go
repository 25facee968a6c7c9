package network_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/throng/throng/internal/measure/network"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// shape says whether a place is in a vein.
type shape func(x, y float64) bool

// bar has round ends, so its middle line is as long as from one to the other.
func bar(x0, y0, x1, y1, width float64) shape {
	return func(x, y float64) bool {
		dx, dy := x1-x0, y1-y0
		along := max(0, min(((x-x0)*dx+(y-y0)*dy)/(dx*dx+dy*dy), 1))
		return math.Hypot(x-x0-along*dx, y-y0-along*dy) < width/2
	}
}

func ring(x0, y0, radius, width float64) shape {
	return func(x, y float64) bool { return math.Abs(math.Hypot(x-x0, y-y0)-radius) < width/2 }
}

func find(width, height int, wraps bool, m scene.Measure, shapes ...shape) *network.Network {
	cells := make([]uint32, width*height)
	for i := range cells {
		if slices.ContainsFunc(shapes, func(s shape) bool { return s(float64(i%width)+0.5, float64(i/width)+0.5) }) {
			cells[i] = 10 << rules.TrailFraction
		}
	}
	m.Vein = 5
	return network.Find(&rules.Physarum{Width: int32(width), Height: int32(height), Bounce: !wraps, Species: make([]rules.Slime, 1)}, rules.Field{Cells: cells, Fraction: rules.TrailFraction}, m)
}

var usual = scene.New(scene.Physarum).Measure

func TestShapesHaveTheirKnownNetworks(t *testing.T) {
	const w = 7
	grid := func(x, y float64) bool { return math.Mod(x+22, 50) < w || math.Mod(y+22, 50) < w }
	for _, c := range []struct {
		name                    string
		wraps                   bool
		shapes                  []shape
		length                  float64
		veins, junctions, loops int
	}{
		{"nothing", false, nil, 0, 0, 0, 0},
		{"a torus that is all vein", true, []shape{func(_, _ float64) bool { return true }}, 0, 0, 0, 0},
		{"a ring", false, []shape{ring(100, 75, 60, w)}, 2 * math.Pi * 60, 1, 0, 1},
		{"a Y", false, []shape{bar(100, 80, 100, 140, w), bar(100, 80, 40, 35, w), bar(100, 80, 160, 35, w)}, 210, 3, 1, 0},
		{"an X", false, []shape{bar(30, 20, 170, 125, w), bar(30, 125, 170, 20, w)}, 350, 4, 1, 0},
		{"a ring with a bar across", false, []shape{ring(100, 75, 60, w), bar(40, 75, 160, 75, w)}, 2*math.Pi*60 + 120, 3, 2, 2},
		{"a bar with a bump, a pinhole and a speck", false, []shape{
			func(x, y float64) bool { return bar(20, 50, 180, 50, w)(x, y) && !ring(60, 50, 0, 3)(x, y) }, ring(120, 54, 0, 5), ring(90, 100, 0, 4),
		}, 160, 1, 0, 0},
		{"a band round a torus", true, []shape{bar(-9, 1.5, 209, 1.5, w), bar(-9, 151.5, 209, 151.5, w)}, 200, 1, 0, 1},
		{"a lattice on a torus", true, []shape{grid}, 4*150 + 3*200, 24, 12, 13},
		{"the same, cut by edges", false, []shape{grid}, 4*(150-w) + 3*(200-w), 31, 12, 6},
	} {
		n := find(200, 150, c.wraps, usual, c.shapes...)
		if math.Abs(n.Length()-c.length) > 0.02*c.length || len(n.Veins) != c.veins || n.Junctions() != c.junctions || n.Loops() != c.loops {
			t.Errorf("%s is %.1f long, not %.1f, or has %d veins, %d junctions and %d loops", c.name, n.Length(), c.length, len(n.Veins), n.Junctions(), n.Loops())
		}
	}
}

func TestBarHasItsLengthAndThicknessAtEveryAngle(t *testing.T) {
	for _, width := range []float64{3, 6, 15} {
		var mean float64
		for degrees := 0.0; degrees < 180; degrees += 7.5 {
			y, x := math.Sincos(degrees * math.Pi / 180)
			n := find(260, 260, false, scene.Measure{}, bar(130.3-110*x, 130.3-110*y, 130.3+110*x, 130.3+110*y, width))
			if len(n.Veins) != 1 || math.Abs(n.Length()-220) > 2+width/2 || math.Abs(n.Veins[0].Thickness-width) > 1.25 {
				t.Errorf("a bar %g wide at %g° has %d veins, is %.1f long, and %.2f thick", width, degrees, len(n.Veins), n.Length(), n.Veins[0].Thickness)
			}
			mean += n.Veins[0].Thickness / 24
		}
		if math.Abs(mean-width) > 0.25 {
			t.Errorf("bars %g wide are %.2f thick on average", width, mean)
		}
	}
}

// holes counts those in some marked cells from Euler's formula, by the corners, sides and squares that they have. It does no thinning.
func holes(width, height int, marked func(x, y int) bool) int {
	euler, seen := 0, map[[2]int]bool{}
	var flood func(x, y int)
	flood = func(x, y int) {
		if marked(x, y) && !seen[[2]int{x, y}] {
			seen[[2]int{x, y}] = true
			for i := range 9 {
				flood(x+i%3-1, y+i/3-1)
			}
		}
	}
	count := func(has bool) int { return int(rules.Flag(has)) }
	islands := 0
	for y := range height + 1 {
		for x := range width + 1 {
			own, left, above := marked(x, y), marked(x-1, y), marked(x, y-1)
			euler += count(own || left || above || marked(x-1, y-1)) - count(own || left) - count(own || above) + count(own)
			islands += count(own && !seen[[2]int{x, y}])
			flood(x, y)
		}
	}
	return islands - euler
}

func noise(dice *rand.Rand) (width, height int, marked func(x, y int) bool) {
	width, height = 1+dice.IntN(40), 1+dice.IntN(40)
	cells, share, grain := make([]bool, width*height), dice.Float64(), 1+dice.IntN(3)
	for i := range cells {
		cells[i] = dice.Float64() < share
	}
	return width, height, func(x, y int) bool {
		return x >= 0 && y >= 0 && x < width && y < height && cells[y/grain*width+x/grain]
	}
}

func TestNoiseHasEulersLoopsAndASoundGraph(t *testing.T) {
	for seed := range uint64(400) {
		width, height, marked := noise(rand.New(rand.NewPCG(seed, 1)))
		for _, wraps := range []bool{false, true} {
			n := find(width, height, wraps, scene.Measure{}, func(x, y float64) bool { return marked(int(x), int(y)) })
			if want := holes(width, height, marked); !wraps && n.Loops() != want {
				t.Errorf("seed %d has %d loops, not %d", seed, n.Loops(), want)
			}
			if fault := faultIn(n); fault != "" {
				t.Errorf("seed %d, wrapped %t: %s", seed, wraps, fault)
			}
		}
	}
}

// faultIn checks that the veins, as a pen has them, meet the nodes and add up.
func faultIn(n *network.Network) string {
	degrees, length, drawn := make([]int, len(n.Nodes)), 0.0, 0.0
	for v := range n.Tour() {
		for node, end := range map[int]network.Point{v.From: v.Path[0], v.To: v.Path[len(v.Path)-1]} {
			if math.Remainder(end.X-n.Nodes[node].X, float64(n.Width)) != 0 || math.Remainder(end.Y-n.Nodes[node].Y, float64(n.Height)) != 0 {
				return fmt.Sprint("a vein ends at ", end, ", away from its node at ", n.Nodes[node])
			}
		}
		degrees[v.From]++
		degrees[v.To]++
		length += v.Length
		for _, piece := range n.Cut(v.Path) {
			for i, p := range piece {
				if drawn += math.Hypot(p.X-piece[max(i-1, 0)].X, p.Y-piece[max(i-1, 0)].Y); min(p.X, p.Y) < 0 || p.X > float64(n.Width) || p.Y > float64(n.Height) {
					return fmt.Sprint("the pen leaves the paper at ", p)
				}
			}
		}
	}
	if !slices.EqualFunc(degrees, n.Nodes, func(degree int, node network.Node) bool { return degree == node.Degree }) {
		return "the tour does not have each vein once"
	}
	if math.Abs(length-n.Length()) > 1e-6 || math.Abs(drawn-length) > 1e-6 {
		return fmt.Sprint("the pen draws ", drawn, " of ", n.Length())
	}
	return ""
}

func TestPenSeldomLifts(t *testing.T) {
	n := find(400, 400, false, usual, func(x, y float64) bool { return math.Mod(x, 20) < 5 && x < 390 || math.Mod(y, 20) < 5 && y < 390 })
	lifts, at, ends := 0, -1, 0
	for _, node := range n.Nodes {
		ends += node.Degree % 2
	}
	for v := range n.Tour() {
		lifts, at = lifts+int(rules.Flag(v.From != at)), v.To
	}
	if ends == 0 || lifts > ends/2+1 {
		t.Errorf("it lifts %d times, for %d nodes of odd degree", lifts, ends)
	}
}
