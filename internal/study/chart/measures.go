package chart

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throng/throng/internal/measure"
)

// mostPoints bounds the points of a curve. It is more than a chart has pixels for.
const mostPoints = 2048

// History is measures against steps. As it grows it keeps every second row, then every fourth and so on, and always the last.
type History struct {
	Name     string
	Measures []measure.Measure

	rows        []row
	last        row
	seen, shift int
}

type row struct {
	step   int64
	values measure.Values
}

// Add takes the next row.
func (h *History) Add(step int64, v measure.Values) {
	if len(h.rows) == mostPoints {
		for i := range mostPoints / 2 {
			h.rows[i] = h.rows[2*i]
		}
		h.rows, h.shift = h.rows[:mostPoints/2], h.shift+1
	}
	if h.last = (row{step, v}); h.seen%(1<<h.shift) == 0 {
		h.rows = append(h.rows, h.last)
	}
	h.seen++
}

// Chart has a panel for each measure.
func (h *History) Chart() Chart {
	var plots []*plot.Plot
	for i, m := range h.Measures {
		p := newPanel(m, "step")
		var points plotter.XYs
		for _, r := range slices.Concat(h.rows, []row{h.last}) {
			points = append(points, plotter.XY{X: float64(r.step), Y: r.values[m]})
		}
		p.X.Min, p.X.Max = points[0].X, points[len(points)-1].X
		for _, run := range numbersOf(points) {
			p.Add(&plotter.Line{XYs: run, LineStyle: draw.LineStyle{Color: inks[i%len(inks)], Width: 1.4}})
			if len(run) <= 2 {
				p.Add(&plotter.Scatter{XYs: run, GlyphStyle: dot(inks[i%len(inks)])})
			}
		}
		plots = append(plots, p)
	}
	return panels(h.Name, plots, nil)
}

// numbersOf cuts a curve into the runs of points that are not NaN.
func numbersOf(points plotter.XYs) (runs []plotter.XYs) {
	for i, p := range points {
		if math.IsNaN(p.Y) {
			continue
		}
		if i == 0 || math.IsNaN(points[i-1].Y) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], p)
	}
	return runs
}

func dot(ink color.Color) draw.GlyphStyle {
	return draw.GlyphStyle{Color: ink, Radius: 2.4, Shape: draw.CircleGlyph{}}
}

func newPanel(m measure.Measure, across string) *plot.Plot {
	p := newGridded(m.String(), across, m.Unit())
	if p.X.Tick.Marker, p.Y.Tick.Marker = fewTicks(0), fewTicks(0); m.IsCount() {
		p.Y.Tick.Marker = fewTicks(1)
	}
	return p
}

// fewTicks are at least so far apart, unless there would then be too few.
func fewTicks(apart float64) plot.TickerFunc {
	return func(low, high float64) []plot.Tick {
		if ticks := roundTicks(max(apart*0.99, (high-low)/6))(low, high); len(ticks) > 0 {
			return ticks
		}
		return roundTicks((high-low)/6)(low, high)
	}
}

// entry is a line of a legend.
type entry struct {
	name  string
	style draw.LineStyle
}

// panels lays some plots out under a title, with any legend at their right.
func panels(title string, plots []*plot.Plot, legend []entry) Chart {
	const heading, caption, legendLine, swatch = 30, 24, 17, 26
	columns := (len(plots) + 1) / 2
	rows, width, height := (len(plots)+columns-1)/columns, vg.Length(340), vg.Length(250)
	if len(plots) == 1 {
		width, height = 620, 400
	}
	words := text.Style{Color: ink, Font: sans(11), YAlign: draw.YCenter, Handler: plot.DefaultTextHandler}
	var aside vg.Length
	for _, e := range legend {
		aside = max(aside, words.Width(e.name)+swatch+2*margin)
	}
	grid := make([][]*plot.Plot, rows)
	for i := range rows {
		grid[i] = make([]*plot.Plot, columns)
		copy(grid[i], plots[i*columns:])
	}
	names := make([]string, len(plots)) // the library would set them at uneven heights
	for i, p := range plots {
		names[i], p.Title.Text = p.Title.Text, ""
		leaveRoom(&p.X, 0)
		leaveRoom(&p.Y, 0.05)
	}
	return Chart{vg.Length(columns)*width + aside, heading + vg.Length(rows)*height, 2, func(page draw.Canvas) {
		page.FillText(text.Style{Color: ink, Font: sans(15), YAlign: draw.YTop, Handler: plot.DefaultTextHandler}, vg.Point{X: page.Min.X, Y: page.Max.Y}, title)
		for i, e := range legend {
			at := vg.Point{X: page.Max.X - aside + margin, Y: page.Max.Y - 2*heading - vg.Length(i)*legendLine}
			page.StrokeLine2(e.style, at.X, at.Y, at.X+swatch, at.Y)
			page.FillText(words, vg.Point{X: at.X + swatch + 6, Y: at.Y}, e.name)
		}
		tiles, room := draw.Tiles{Rows: rows, Cols: columns, PadX: 22, PadY: 14 + caption}, draw.Crop(page, 0, -aside, 0, -heading-caption)
		places, name := plot.Align(grid, tiles, room), text.Style{Color: ink, Font: sans(13), XAlign: draw.XCenter, Handler: plot.DefaultTextHandler}
		for i, p := range plots {
			place := places[i/columns][i%columns]
			p.Draw(place)
			data := p.DataCanvas(place)
			page.FillText(name, vg.Point{X: data.Center().X, Y: tiles.At(room, i%columns, i/columns).Max.Y + 4}, names[i])
		}
	}}
}

// leaveRoom widens an axis by a share, but not to below zero. It spans at least a fiftieth of its size, or a trifle would look like an effect.
func leaveRoom(a *plot.Axis, share float64) {
	if a.Min > a.Max || a.Min == 0 && a.Max == 0 {
		a.Min, a.Max = 0, 1
	}
	room := share * (a.Max - a.Min)
	if share > 0 || a.Min == a.Max {
		room = max(room, (math.Abs(a.Max)/50-(a.Max-a.Min))/2)
	}
	if a.Max += room; a.Min >= 0 {
		a.Min = max(0, a.Min-room)
	} else {
		a.Min -= room
	}
}
