package chart

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/throng/throng/internal/measure"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/scene/palette"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
	"github.com/throng/throng/internal/study/evacuate"
)

var (
	exitGreen = color.NRGBA{47, 170, 100, 255}
	darkGreen = color.NRGBA{16, 104, 58, 255}
	lineInk   = color.NRGBA{214, 32, 160, 255}
)

// plotting is a function as a plot.Plotter.
type plotting func(draw.Canvas, *plot.Plot)

func (f plotting) Plot(c draw.Canvas, p *plot.Plot) { f(c, p) }

// floorMap is a plot of a floor, to scale and in the scene's own coordinates.
type floorMap struct {
	*plot.Plot
	crowd *rules.Crowd
	// scale is the points to a metre, and fineness the pixels to a point.
	scale    float64
	fineness int
}

// newFloorMap draws the walls, the exits and the lines, and has a function colour the rest.
func newFloorMap(c *rules.Crowd, title string, colour func(rules.Vector) color.NRGBA) floorMap {
	size := c.Layout().Size
	m := floorMap{Plot: newPlot(title, "x (m)", "y (m)"), crowd: c, scale: min(820/size[0], 640/size[1])}
	m.fineness = int(max(2, min(math.Ceil(c.Floor.Density/m.scale), 5)))
	m.Add(plotting(func(area draw.Canvas, _ *plot.Plot) { area.DrawImage(area.Rectangle, m.picture(colour)) }))
	for i, line := range c.Scene().Areas(scene.Gauge) {
		m.Add(plotting(func(area draw.Canvas, p *plot.Plot) {
			x, y := p.Transforms(&area)
			var points []vg.Point
			for rest := line.Points; len(rest) > 0; rest = rest[2:] {
				points = append(points, vg.Point{X: x(rest[0]), Y: y(rest[1])})
			}
			area.StrokeLines(draw.LineStyle{Color: lineInk, Width: 1.5}, area.ClipLinesXY(points)...)
			m.badge(area, points[0].Add(points[1]).Scale(0.5), i+1, lineInk)
		}))
	}
	m.Add(plotting(func(area draw.Canvas, p *plot.Plot) {
		x, y := p.Transforms(&area)
		for _, exit := range evacuate.ExitsOf(c) {
			m.badge(area, vg.Point{X: x(exit.X), Y: y(exit.Y)}, exit.Number, darkGreen)
		}
	}))
	return m
}

// badge draws a number on a disc.
func (m floorMap) badge(area draw.Canvas, at vg.Point, number int, colour color.NRGBA) {
	area.DrawGlyphNoClip(draw.GlyphStyle{Color: colour, Radius: 7, Shape: draw.CircleGlyph{}}, at)
	style := m.Legend.TextStyle
	style.Font, style.Color, style.XAlign, style.YAlign = sans(9), paper, draw.XCenter, draw.YCenter
	area.FillText(style, at, strconv.Itoa(number))
}

// picture gives a pixel to a wall that touches it, if the pixel is wider than a cell, so that none is lost.
func (m floorMap) picture(colour func(rules.Vector) color.NRGBA) image.Image {
	f, pixel := m.crowd.Floor, rules.Metre/m.scale/float64(m.fineness)
	picture := image.NewNRGBA(image.Rect(0, 0, max(1, int(float64(f.Size.X)/pixel)), max(1, int(float64(f.Size.Y)/pixel))))
	spread := int32(pixel) >> f.Fraction
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			place := f.Confined(rules.Vector{X: int32((float64(x) + 0.5) * pixel), Y: int32((float64(y) + 0.5) * pixel)})
			c := colour(place)
			for i := range (spread + 1) * (spread + 1) {
				cell := f.CellUnder(f.Confined(place.Plus(rules.Vector{X: i % (spread + 1), Y: i / (spread + 1)}.Times(1 << f.Fraction))))
				if f.IsExit(cell) {
					c = exitGreen
				} else if terrain.HasWall(f.Cells[cell]) && c != exitGreen && c != swatches[doubtful].colour {
					c = ink
				}
			}
			picture.SetNRGBA(x, y, c)
		}
	}
	return picture
}

// dots draws a disc at each of some places. Its radius is in metres, unless that would be too small to see.
func (m floorMap) dots(places []rules.Vector, radius float64, style draw.GlyphStyle) {
	style.Radius = max(style.Radius, vg.Length(radius*m.scale))
	m.Add(plotting(func(area draw.Canvas, p *plot.Plot) {
		across, up := p.Transforms(&area)
		for _, place := range places {
			x, y := m.crowd.Coordinates(place)
			area.DrawGlyph(style, vg.Point{X: across(x), Y: up(y)})
		}
	}))
}

// chart leaves so much room under the map for a function to draw its key in.
func (m floorMap) chart(keyHeight vg.Length, key func(draw.Canvas)) Chart {
	left, top := m.crowd.Coordinates(rules.Vector{})
	right, bottom := m.crowd.Coordinates(m.crowd.Floor.Size)
	if m.X.Min, m.X.Max, m.Y.Min, m.Y.Max = left, right, min(top, bottom), max(top, bottom); top < bottom {
		m.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	}
	m.X.Tick.Marker, m.Y.Tick.Marker = roundTicks(70/m.scale), roundTicks(70/m.scale)
	width, height := vg.Length((right-left)*m.scale), vg.Length(math.Abs(top-bottom)*m.scale)
	return Chart{920, height + 110 + keyHeight, m.fineness, func(page draw.Canvas) {
		area := draw.Crop(page, 0, 0, keyHeight, 0)
		for range 2 { // the margins depend a little on the size
			spare := m.DataCanvas(area).Size().Sub(vg.Point{X: width, Y: height})
			area = draw.Crop(area, spare.X/2, -spare.X/2, spare.Y, 0)
		}
		m.Draw(area)
		key(draw.Crop(page, 0, 0, 0, keyHeight-page.Size().Y))
	}}
}

// Density draws the highest density that each place had.
func Density(name string, c *rules.Crowd, density *measure.Density) Chart {
	top, ramp := max(1, math.Ceil(density.Peak())), palette.Named("ember")
	bar := image.NewNRGBA(image.Rect(0, 0, 256, 1))
	for i := range bar.Rect.Dx() {
		r, g, b := ramp.At(1 - 0.85*float64(i)/255).RGB255()
		bar.SetNRGBA(i, 0, color.NRGBA{r, g, b, 255})
	}
	m := newFloorMap(c, fmt.Sprintf("Peak density: %s, up to %.1f people to the m²", name, density.Peak()), func(p rules.Vector) color.NRGBA {
		return bar.NRGBAAt(int(255*density.At(p)/top), 0)
	})
	key := newPlot("", "people to the m²", "")
	key.Add(plotter.NewImage(bar, 0, 0, top, 1))
	key.HideY()
	return m.chart(56, func(area draw.Canvas) { key.Draw(draw.Crop(area, 300, -300, 0, -8)) })
}
