// Package chart draws what a run, a sweep or an evacuation measured, and a crowd's plan, as PNG or SVG.
package chart

import (
	"image/color"
	"io"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// Chart is a drawing, and its size in points.
type Chart struct {
	width, height vg.Length
	// fineness is the pixels to a point.
	fineness int
	draw     func(draw.Canvas)
}

const margin = 14

var (
	paper = color.NRGBA{252, 251, 248, 255}
	ink   = color.NRGBA{30, 32, 40, 255}
	faint = color.NRGBA{96, 100, 112, 255}
)

// Write writes the chart as SVG if that is the extension, and otherwise as PNG.
func (c Chart) Write(w io.Writer, extension string) error {
	var sheet vg.CanvasWriterTo = vgsvg.New(c.width, c.height)
	if extension != ".svg" {
		sheet = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(c.width, c.height), vgimg.UseDPI(72*c.fineness))}
	}
	page := draw.New(sheet)
	page.SetColor(paper)
	page.Fill(page.Path())
	c.draw(draw.Crop(page, margin, -margin, margin, -margin))
	_, err := sheet.WriteTo(w)
	return err
}

func sans(size vg.Length) font.Font {
	return font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
}

func newPlot(title, across, up string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.Title.Padding, p.X.Label.Text, p.Y.Label.Text = title, 12, across, up
	p.Title.TextStyle.Font, p.Title.TextStyle.Color, p.Legend.TextStyle.Font, p.Legend.TextStyle.Color = sans(15), ink, sans(11), ink
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color, axis.Tick.Label.Font, axis.Tick.Label.Color = sans(12), faint, sans(11), faint
		axis.Color, axis.Tick.Color, axis.Tick.Length, axis.Padding, axis.Label.Padding = faint, faint, 4, 0, 5
		axis.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick { return roundTicks((high-low)/8)(low, high) })
	}
	return p
}

func newGridded(title, across, up string) *plot.Plot {
	p, grid := newPlot(title, across, up), plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.NRGBA{A: 26}, color.NRGBA{A: 26}
	p.Add(grid)
	return p
}

// roundTicks are at least so far apart, on multiples of 1, 2 or 5, and are written out in full.
// The library's own leave as few as two labels on an axis.
func roundTicks(apart float64) plot.TickerFunc {
	const finest = 1e9 // ticks to a unit
	step := 1 / finest
	for i := 0; step < apart; i++ {
		step *= [...]float64{2, 2.5, 2}[i%3]
	}
	return func(low, high float64) (ticks []plot.Tick) {
		for n := int64(math.Ceil(low / step)); float64(n)*step <= high; n++ {
			value := math.Round(float64(n)*step*finest) / finest
			ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'f', -1, 64)})
		}
		return ticks
	}
}
