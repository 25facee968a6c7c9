package chart

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"strings"
	"testing"

	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// A wall shuts off the last 3 m of this room.
const room = `model = "crowd"
world.size = [12, 6]
species = [{ agents = 6 }]
wall = [{ at = [8.5, 3], size = [1, 6] }]
exit = [{ at = [0.5, 3], size = [1, 2] }]
nest = [{ at = [6, 3], size = [3, 4] }]
slow = [{ at = [3, 3], size = [1, 4] }]
line = [{ points = [[2, 0], [2, 6]] }]`

func TestPlanShowsEachKindOfGroundToScale(t *testing.T) {
	opening, err := player.OpeningRules(testkit.Script(t, room))
	testkit.OK(t, err)
	var file bytes.Buffer
	testkit.OK(t, Plan("room", opening.(*rules.Crowd)).Write(&file, ".png"))
	picture, err := png.Decode(&file)
	testkit.OK(t, err)
	pixels := map[color.Color]float64{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			pixels[color.NRGBAModel.Convert(picture.At(x, y))]++
		}
	}
	for colour, area := range map[color.NRGBA]float64{
		exitGreen: 2, swatches[slow].colour: 4, swatches[start].colour: 12 - 6*math.Pi*0.04, swatches[shut].colour: 2.7 * 5.7,
	} {
		if got := pixels[colour] / pixels[ink] * 6; math.Abs(got/area-1) > 0.06 {
			t.Errorf("%v covers %.1f m², not %.1f", colour, got, area)
		}
	}
}

func TestChartsOfARunSayWhatItMeasured(t *testing.T) {
	r, err := runner.New(gputest.Show(testkit.Script(t, room)), runner.Options{CPU: true})
	testkit.OK(t, err)
	var density measure.Density
	run, err := evacuate.UntilOut(t.Context(), r, evacuate.Densities(&density))
	testkit.OK(t, err)
	crowd, runs := r.Rules().(*rules.Crowd), []evacuate.Run{run}
	report := evacuate.Summarise("a <room>", crowd, runs)
	for want, chart := range map[string]Chart{
		fmt.Sprintf("a &lt;room&gt;, 1 run, out in %.1f s", run.Seconds): Inside(report),
		fmt.Sprintf(">line 1: %.2f a second<", report.Lines[0].Flow):     Flow(report, runs),
		"Peak density": Density(report.Scene, crowd, &density),
	} {
		var svg strings.Builder
		if testkit.OK(t, chart.Write(&svg, ".svg")); !strings.Contains(svg.String(), want) || strings.Contains(svg.String(), ".00</text>") {
			t.Errorf("the chart lacks %q, or has idle decimals", want)
		}
	}
}
