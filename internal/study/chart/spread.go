package chart

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/msg"
)

// MostCurves is as many as a Spread can tell apart.
const MostCurves = 21

// Spread is measures against a key, as their mean over some runs and its standard deviation.
type Spread struct {
	Title    string
	Measures []measure.Measure
	// Across names the key, and Values are its values. Places, if they are all numbers, are those.
	Across string
	Values []string
	Places []float64
	// Curves are the names in the legend, if there is more than one.
	Curves []string

	points []summary // curve by curve, value by value, measure by measure
}

// summary is Welford's running mean, and sum of squares about it.
type summary struct{ n, mean, squares float64 }

func (s *Spread) point(curve, value, measure int) *summary {
	if s.points == nil {
		s.points = make([]summary, len(s.Curves)*len(s.Values)*len(s.Measures))
	}
	return &s.points[(curve*len(s.Values)+value)*len(s.Measures)+measure]
}

// Add takes one run.
func (s *Spread) Add(curve, value int, v measure.Values) {
	for i, m := range s.Measures {
		if p := s.point(curve, value, i); !math.IsNaN(v[m]) {
			before := v[m] - p.mean
			p.n, p.mean = p.n+1, p.mean+before/(p.n+1)
			p.squares += before * (v[m] - p.mean)
		}
	}
}

// Chart has a panel for each measure.
func (s *Spread) Chart() Chart {
	var (
		plots  []*plot.Plot
		legend []entry
	)
	styleOf := func(curve int) draw.LineStyle {
		return draw.LineStyle{Color: inks[curve%len(inks)], Width: 1.6, Dashes: plotutil.Dashes(curve / len(inks))}
	}
	for i, m := range s.Measures {
		p := newPanel(m, s.Across)
		var lines []plot.Plotter // which go over all the bands
		for curve := range s.Curves {
			lines = append(lines, s.addSpread(p, curve, i, styleOf(curve))...)
		}
		p.Add(lines...)
		if s.Places == nil {
			s.nameValues(p)
		}
		plots = append(plots, p)
	}
	for curve, name := range s.Curves {
		if len(s.Curves) > 1 {
			legend = append(legend, entry{msg.Clip(name), styleOf(curve)})
		}
	}
	return panels(s.Title, plots, legend)
}

// addSpread adds a curve's band, and returns the line of its means. Words are in no order, so there each has a bar, beside those of the other curves.
func (s *Spread) addSpread(p *plot.Plot, curve, measure int, style draw.LineStyle) (line []plot.Plotter) {
	var means, lows, highs plotter.XYs
	for value := range s.Values {
		x, point := float64(value)+0.5*((float64(curve)+0.5)/float64(len(s.Curves))-0.5), s.point(curve, value, measure)
		if s.Places != nil {
			x = s.Places[value]
		}
		if deviation := math.Sqrt(point.squares / max(point.n-1, 1)); point.n > 0 {
			means = append(means, plotter.XY{X: x, Y: point.mean})
			lows, highs = append(lows, plotter.XY{X: x, Y: max(0, point.mean-deviation)}), append(highs, plotter.XY{X: x, Y: point.mean + deviation})
		}
	}
	for _, points := range []plotter.XYs{means, lows, highs} {
		slices.SortFunc(points, func(a, b plotter.XY) int { return cmp.Compare(a.X, b.X) })
	}
	if s.Places != nil && len(means) > 1 {
		shade := style.Color.(color.NRGBA)
		shade.A = uint8(min(44, 120/len(s.Curves)))
		slices.Reverse(lows)
		p.Add(&plotter.Polygon{XYs: []plotter.XYs{slices.Concat(highs, lows)}, Color: shade})
		line = append(line, &plotter.Line{XYs: means, LineStyle: style})
	} else {
		for i := range means {
			p.Add(&plotter.Line{XYs: plotter.XYs{lows[i], highs[i]}, LineStyle: style})
		}
	}
	if len(means) > 0 {
		line = append(line, &plotter.Scatter{XYs: means, GlyphStyle: dot(style.Color)})
	}
	return line
}

// nameValues labels an axis of words, and slants them if they would meet.
func (s *Spread) nameValues(p *plot.Plot) {
	var ticks plot.ConstantTicks
	for i, value := range s.Values {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: msg.Clip(value)})
		if p.X.Tick.Label.Width(value) > 240/vg.Length(len(s.Values)) {
			p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/5, draw.XRight, draw.YTop
		}
	}
	p.X.Tick.Marker, p.X.Min, p.X.Max = ticks, -0.5, float64(len(s.Values))-0.5
}
