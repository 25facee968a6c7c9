package chart

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/study/evacuate"
)

var inks = []color.NRGBA{{200, 60, 30, 255}, {24, 104, 176, 255}, {30, 138, 84, 255}, {142, 68, 173, 255}, {196, 136, 0, 255}, {0, 140, 150, 255}, {110, 84, 60, 255}}

// change is a count going up or down.
type change struct{ seconds, by float64 }

// curves is a plot of counts against time, with a curve of each for every run.
type curves struct {
	*plot.Plot
	report evacuate.Report
}

func newCurves(r evacuate.Report, title, up string) curves {
	p := newGridded(title, "seconds", up)
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, max(slices.Max(r.Each), 1), 0, 1
	return curves{p, r}
}

// add draws one run's count, from zero. The more runs there are, the fainter each is.
func (c curves) add(run int, changes []change, ink color.NRGBA, dashes ...vg.Length) {
	slices.SortStableFunc(changes, func(a, b change) int { return cmp.Compare(a.seconds, b.seconds) })
	points := plotter.XYs{{}}
	for _, step := range changes {
		last := &points[len(points)-1]
		if step.seconds-last.X < c.X.Max/2000 {
			last.Y += step.by
		} else {
			points = append(points, plotter.XY{X: step.seconds, Y: last.Y + step.by})
		}
	}
	points = append(points, plotter.XY{X: max(c.report.Each[run], points[len(points)-1].X), Y: points[len(points)-1].Y})
	ink.A = uint8(max(60, 255/math.Sqrt(float64(c.report.Runs))))
	c.Add(&plotter.Line{XYs: points, StepStyle: plotter.PostStep, LineStyle: draw.LineStyle{Color: ink, Width: 1.4, Dashes: dashes}})
}

func (c curves) chart() Chart { return Chart{720, 440, 2, c.Draw} }

// Inside draws the people who are inside against time.
func Inside(r evacuate.Report) Chart {
	outcome := fmt.Sprintf("out in %.1f s", r.Seconds)
	if len(r.Jams) > 0 {
		outcome = fmt.Sprint(len(r.Jams), " jammed")
	} else if r.Runs > 1 {
		outcome += " on average"
	}
	c := newCurves(r, fmt.Sprintf("People inside: %s, %s, %s", r.Scene, msg.Many(r.Runs, "run"), outcome), "people")
	changes := make([][]change, r.Runs)
	for _, f := range r.Fates {
		if f.Stage != rules.Awaited {
			changes[f.Run-1] = append(changes[f.Run-1], change{f.Entered, 1})
		}
		if f.Exit > 0 {
			changes[f.Run-1] = append(changes[f.Run-1], change{f.Left, -1})
		}
	}
	for run := range changes {
		c.add(run, changes[run], inks[0])
	}
	return c.chart()
}

// Flow draws how many have crossed each line against time or, if there are no lines, how many have left by each exit.
func Flow(r evacuate.Report, runs []evacuate.Run) Chart {
	c := newCurves(r, fmt.Sprintf("Flow: %s, %s", r.Scene, msg.Many(r.Runs, "run")), "people so far")
	c.Legend.Top, c.Legend.Left, c.Legend.XOffs, c.Legend.Padding = true, true, 10, 3
	add := func(name string, i, number int, flow float64, changes [][]change) {
		style := draw.LineStyle{Color: inks[i%len(inks)], Width: 2, Dashes: plotutil.Dashes(i / len(inks))}
		for run := range changes {
			c.add(run, changes[run], inks[i%len(inks)], style.Dashes...)
		}
		if i < 3*len(inks) { // as many as there is room for
			c.Legend.Add(fmt.Sprintf("%s %d: %.2f a second", name, number, flow), &plotter.Line{LineStyle: style})
		}
	}
	for i, line := range r.Lines {
		changes := make([][]change, r.Runs)
		for run := range runs {
			for _, seconds := range runs[run].Crossings[i] {
				changes[run] = append(changes[run], change{seconds, 1})
			}
		}
		add("line", i, i+1, line.Flow, changes)
	}
	if len(r.Lines) > 0 {
		return c.chart()
	}
	for i, exit := range r.ByNumber() {
		changes := make([][]change, r.Runs)
		for _, f := range r.Fates {
			if f.Exit == exit.Number {
				changes[f.Run-1] = append(changes[f.Run-1], change{f.Left, 1})
			}
		}
		add("exit", i, exit.Number, exit.Flow, changes)
	}
	return c.chart()
}
