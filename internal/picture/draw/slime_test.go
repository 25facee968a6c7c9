package draw_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/lucasb-eyer/go-colorful"

	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// counted is slime that is drawn by its count. The tests share its world, and so its shaders.
const counted = `model = "physarum"
world.size = [96, 54]
[look]
style = "count"
bloom = 0
white = 8
contrast = 1
colours = ["#000", "#a77"]
[[species]]
agents = 20_000
`

func hueAt(p *image.NRGBA, x, y int) float64 {
	c, _ := colorful.MakeColor(p.At(x, y))
	_, _, hue := c.OkLch()
	return hue
}

func TestCountStyleShowsEachCellsCountAndNothingElse(t *testing.T) {
	s := gputest.Start(t, gputest.Device(t), testkit.Script(t, counted, "look.colours=#000,#fff"), 20)
	state, err := s.Sim().State()
	testkit.OK(t, err)
	p, counts := picture(t, s, 96, 54), map[uint32]bool{}
	for cell, count := range state.Traces[rules.SurveyBins:] {
		counts[count] = true
		want, _, _ := colorful.OkLab(min(float64(count)/8, 1), 0, 0).Clamped().RGB255()
		if got := p.Pix[4*cell+1]; math.Abs(float64(got)-float64(want)) > 2 {
			t.Fatalf("cell %d has %d agents, and its pixel is %d and not %d", cell, count, got, want)
		}
	}
	if len(counts) < 8 {
		t.Errorf("the cells have only the counts %v", counts)
	}
}

// Agents stand still on one cell, or run in one direction, so that each turn of the hue is known.
func TestHueFollowsZonesHeadingsAndGrowth(t *testing.T) {
	d := gputest.Device(t)
	own, _ := colorful.Hex("#aa7777")
	_, _, base := own.OkLch()
	running := func(heading int) string {
		rows := "x,y,heading\n"
		for i := range 96 * 54 * 8 {
			rows += fmt.Sprintf("%d.5,%d.5,%d\n", i%96, i/96%54, heading+i/(96*54)%2*180)
		}
		return testkit.WithAgents(t, rows, counted+"rule = 'none'\n")
	}
	across := running(0)
	for _, c := range []struct {
		what, source, setting string
		steps                 int64
		turn                  float64
	}{
		{"a zone", across + "[[zone]]\nhue = 100\nstrength = 0.5", "seed=1", 2, 50},
		{"beside a zone", across + "[[zone]]\nhue = 100\ninvert = true", "seed=1", 2, 0},
		{"running across", across, "look.hue_heading=40", 2, 38},
		{"running down", running(90), "look.hue_heading=40", 2, -38},
		{"growing", across, "look.hue_growth=40", 4, 35},
		{"steady", across, "look.hue_growth=40", 70, 0},
		{"fading", across + "[events]\nstop = { step = 40, set = 'species.deposit', to = 0 }", "look.hue_growth=40", 46, -32},
	} {
		p := picture(t, gputest.Start(t, d, testkit.Script(t, c.source, c.setting), c.steps), 96, 54)
		if turn := math.Remainder(hueAt(p, 48, 27)-base, 360); math.Abs(turn-c.turn) > 5 {
			t.Errorf("%s turns the hue by %.0f, and not %.0f", c.what, turn, c.turn)
		}
	}
}

func TestLongExposureIsFinerThanTheCellsAndLeavesTheRunAlone(t *testing.T) {
	d := gputest.Device(t)
	// They all run along one line, a quarter of the way down a row of cells.
	rows := "x,y,heading\n"
	for i := range 48 {
		rows += fmt.Sprintf("%d.5,20.3,0\n", 2*i)
	}
	source := testkit.WithAgents(t, rows, counted+"rule = 'none'\ninertia = 0.01\n")
	lit := func(shutter string) (rows, columns int) {
		s := gputest.Start(t, d, testkit.Script(t, source, "look.shutter="+shutter, "look.white=1"), 3)
		before, err := s.Sim().State()
		testkit.OK(t, err)
		p := picture(t, s, 8*96, 8*54)
		if after, err := s.Sim().State(); err != nil || after.Hash() != before.Hash() {
			t.Errorf("the shutter %s changed the state: %v", shutter, err)
		}
		for y := range 8 * 54 {
			rows += int(min(p.NRGBAAt(8*41+4, y).R/20, 1))
		}
		for x := range 8 * 96 {
			columns += int(min(p.NRGBAAt(x, 162).R/20, 1))
		}
		return rows, columns
	}
	if rows, _ := lit("0"); rows < 8 {
		t.Errorf("with no shutter the line is %d pixels thick", rows)
	}
	for shutter, want := range map[string]int{"1": 4 * 96, "4": 8 * 96} {
		if rows, columns := lit(shutter); rows != 1 || columns != want {
			t.Errorf("the shutter %s draws a line %d pixels thick and %d long, and not 1 and %d", shutter, rows, columns, want)
		}
	}
}
