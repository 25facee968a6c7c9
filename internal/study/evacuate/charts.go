package evacuate

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/picture/canvas"
	"github.com/throng/throng/internal/scene/palette"
	"github.com/throng/throng/internal/sim/rules"
)

var (
	paper   = color.NRGBA{252, 251, 248, 255}
	heading = canvas.Font{Size: 16, Bold: true, Ink: color.NRGBA{30, 32, 40, 255}}
	caption = canvas.Font{Size: 12, Ink: color.NRGBA{90, 94, 106, 255}}
)

func sheet(width, height float64, title string) *canvas.Canvas {
	c := canvas.New(width, height, 2)
	c.Box(canvas.Rect{W: width, H: height}, 0, paper)
	c.Text(20, 24, title, heading, canvas.Left)
	return c
}

// tick is a round step that divides a range into about six.
func tick(extent float64) float64 {
	step := math.Pow(10, math.Floor(math.Log10(extent/6)))
	for _, times := range []float64{1, 2, 5} {
		if extent/(step*times) <= 9 {
			return step * times
		}
	}
	return step * 10
}

// Plot draws the people still inside against time, with a curve for each run.
func Plot(r Report, runs []Run) image.Image {
	c := sheet(720, 440, fmt.Sprintf("People inside: %s, %s, out in %.1f s on average", r.Scene, msg.Many(r.Runs, "run"), r.Seconds))
	frame, longest := canvas.Rect{X: 64, Y: 52, W: 630, H: 336}, max(slices.Max(r.Each), 1)
	x := func(seconds float64) float64 { return frame.X + frame.W*seconds/longest }
	y := func(inside float64) float64 { return frame.Y + frame.H*(1-inside/float64(r.People)) }
	rule := color.NRGBA{0, 0, 0, 26}
	for seconds := 0.0; seconds <= longest; seconds += tick(longest) {
		c.Box(canvas.Rect{X: x(seconds), Y: frame.Y, W: 1, H: frame.H}, 0, rule)
		c.Text(x(seconds), frame.Y+frame.H+14, fmt.Sprintf("%.4g", seconds), caption, canvas.Centre)
	}
	for inside := 0.0; inside <= float64(r.People); inside += max(1, tick(float64(r.People))) {
		c.Box(canvas.Rect{X: frame.X, Y: y(inside), W: frame.W, H: 1}, 0, rule)
		c.Text(frame.X-8, y(inside), fmt.Sprintf("%.0f", inside), caption, canvas.Right)
	}
	c.Text(frame.X+frame.W/2, frame.Y+frame.H+34, "seconds", caption, canvas.Centre)
	ink := color.NRGBA{200, 60, 30, uint8(max(60, 255/math.Sqrt(float64(len(runs)))))}
	for _, run := range runs {
		seconds, inside := 0.0, float64(r.People)
		for i, d := range run.Departures {
			if left := float64(r.People - 1 - i); x(d.Seconds)-x(seconds) >= 1 || i == len(run.Departures)-1 {
				c.Line(x(seconds), y(inside), x(d.Seconds), y(left), 1.6, ink)
				seconds, inside = d.Seconds, left
			}
		}
		c.Line(x(seconds), y(inside), x(run.Seconds), y(inside), 1.6, ink)
	}
	return c.RGBA
}

// DensityMap keeps the highest density that each part of the floor has had.
type DensityMap struct {
	width, height int
	now, peak     []float32
}

// A person is spread over a disc of this radius, in metres, on a grid of this pitch.
const (
	densityReach = 1.2
	densityPitch = 0.25
)

// Observe is an Observer.
func (m *DensityMap) Observe(_ float64, c *rules.Crowd, people []rules.Boid) error {
	if m.peak == nil {
		m.width, m.height = int(c.Layout().Size[0]/densityPitch)+2, int(c.Layout().Size[1]/densityPitch)+2
		m.now, m.peak = make([]float32, m.width*m.height), make([]float32, m.width*m.height)
	}
	const reach = densityReach / densityPitch
	clear(m.now)
	for _, p := range people {
		px, py := float64(p.Place.X)/rules.Metre/densityPitch, float64(p.Place.Y)/rules.Metre/densityPitch
		for y := max(0, int(py-reach)); p.Species >= 0 && y <= min(m.height-1, int(py+reach)); y++ {
			for x := max(0, int(px-reach)); x <= min(m.width-1, int(px+reach)); x++ {
				dx, dy, i := (float64(x)-px)/reach, (float64(y)-py)/reach, y*m.width+x
				bell := max(0, 1-dx*dx-dy*dy)
				m.now[i] += float32(bell * bell * 3 / (math.Pi * densityReach * densityReach))
				m.peak[i] = max(m.peak[i], m.now[i])
			}
		}
	}
	return nil
}

func (m *DensityMap) at(x, y float64) float64 {
	x, y = x/densityPitch, y/densityPitch
	i, fx, fy := int(y)*m.width+int(x), float32(x-math.Floor(x)), float32(y-math.Floor(y))
	return float64((m.peak[i]*(1-fx)+m.peak[i+1]*fx)*(1-fy) + (m.peak[i+m.width]*(1-fx)+m.peak[i+m.width+1]*fx)*fy)
}

// Picture draws the map on the plan, with its scale.
func (m *DensityMap) Picture(name string, crowd *rules.Crowd) image.Image {
	size, top := crowd.Layout().Size, max(1, math.Ceil(float64(slices.Max(m.peak))))
	scale := min(680/size[0], 560/size[1])
	c := sheet(720, size[1]*scale+110, fmt.Sprintf("Peak density: %s, up to %.1f people to the m²", name, slices.Max(m.peak)))
	var colours [256]color.NRGBA
	for i, ramp := 0, palette.Named("ember"); i < len(colours); i++ {
		r, g, b := ramp.At(1 - 0.85*float64(i)/255).RGB255()
		colours[i] = color.NRGBA{r, g, b, 255}
	}
	floor := image.NewNRGBA(image.Rect(0, 0, int(size[0]*scale*c.Scale), int(size[1]*scale*c.Scale)))
	for i := range floor.Rect.Dx() * floor.Rect.Dy() {
		px, py := i%floor.Rect.Dx(), i/floor.Rect.Dx()
		x, y := float64(px)/scale/c.Scale, float64(py)/scale/c.Scale
		cellX, cellY := int32(x*crowd.Terrain.Density), int32(y*crowd.Terrain.Density)
		ink := colours[int(255*m.at(x, y)/top)]
		if crowd.Terrain.IsWall(cellX, cellY) {
			ink = heading.Ink
		} else if crowd.Terrain.IsExit(cellY*crowd.Terrain.Width + cellX) {
			ink = color.NRGBA{47, 170, 100, 255}
		}
		floor.SetNRGBA(px, py, ink)
	}
	c.Paste(360-size[0]*scale/2, 48, floor)
	for i, ink := range colours {
		c.Box(canvas.Rect{X: 232 + float64(i), Y: size[1]*scale + 66, W: 1, H: 10}, 0, ink)
	}
	for density := 0.0; density <= top; density++ {
		c.Text(232+256*density/top, size[1]*scale+88, fmt.Sprint(density), caption, canvas.Centre)
	}
	return c.RGBA
}
