// Package canvas draws antialiased text and simple shapes on the CPU, at any display scale.
package canvas

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Rect is a rectangle in points, which are pixels at display scale 1.
type Rect struct{ X, Y, W, H float64 }

// Holds reports whether a point is in the rectangle.
func (r Rect) Holds(x, y float64) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Inset shrinks the rectangle on every side.
func (r Rect) Inset(by float64) Rect { return Rect{r.X + by, r.Y + by, r.W - 2*by, r.H - 2*by} }

// Canvas is a picture that is drawn on in points.
type Canvas struct {
	*image.RGBA
	Scale float64
}

// New returns a clear canvas.
func New(width, height, scale float64) *Canvas {
	return &Canvas{image.NewRGBA(image.Rect(0, 0, max(1, int(math.Ceil(width*scale))), max(1, int(math.Ceil(height*scale))))), scale}
}

// Box fills a rectangle with round corners. Its sides fall on whole pixels, so they are crisp.
func (c *Canvas) Box(r Rect, radius float64, ink color.NRGBA) {
	x0, y0, x1, y1 := math.Round(r.X*c.Scale), math.Round(r.Y*c.Scale), math.Round((r.X+r.W)*c.Scale), math.Round((r.Y+r.H)*c.Scale)
	radius = min(radius*c.Scale, (x1-x0)/2, (y1-y0)/2)
	c.fill(x0, y0, x1, y1, ink, func(x, y float64) float64 {
		dx, dy := max(x0+radius-x, x-x1+radius), max(y0+radius-y, y-y1+radius)
		if dx <= 0 || dy <= 0 {
			return 1
		}
		return radius + 0.5 - math.Hypot(dx, dy)
	})
}

// Line draws a stroke with round ends.
func (c *Canvas) Line(x0, y0, x1, y1, width float64, ink color.NRGBA) {
	x0, y0, x1, y1 = x0*c.Scale, y0*c.Scale, x1*c.Scale, y1*c.Scale
	reach, dx, dy := width*c.Scale/2+0.5, x1-x0, y1-y0
	c.fill(min(x0, x1)-reach, min(y0, y1)-reach, max(x0, x1)+reach+1, max(y0, y1)+reach+1, ink, func(x, y float64) float64 {
		along := max(0, min(1, ((x-x0)*dx+(y-y0)*dy)/max(dx*dx+dy*dy, 1e-9)))
		return reach - math.Hypot(x-x0-along*dx, y-y0-along*dy)
	})
}

func (c *Canvas) fill(x0, y0, x1, y1 float64, ink color.NRGBA, coverage func(x, y float64) float64) {
	area := image.Rect(int(x0), int(y0), int(x1), int(y1)).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			alpha := uint32(max(0, min(1, coverage(float64(x)+0.5, float64(y)+0.5))) * float64(ink.A))
			pixel := c.Pix[c.PixOffset(x, y):][:4]
			for i, v := range [4]uint8{ink.R, ink.G, ink.B, 255} {
				pixel[i] = uint8((uint32(v)*alpha + uint32(pixel[i])*(255-alpha) + 127) / 255)
			}
		}
	}
}

// Paste copies a picture, pixel for pixel, with its corner at a point.
func (c *Canvas) Paste(x, y float64, picture image.Image) {
	corner := image.Pt(int(x*c.Scale), int(y*c.Scale))
	draw.Draw(c.RGBA, picture.Bounds().Add(corner), picture, image.Point{}, draw.Over)
}

// Align says which point of a text is at its x.
type Align float64

// The alignments.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Font is a way to set text.
type Font struct {
	Size       float64
	Bold, Mono bool
	Ink        color.NRGBA
}

type faceKey struct {
	pixels     float64
	bold, mono bool
}

var (
	faces     = map[faceKey]font.Face{}
	facesLock sync.Mutex // a face cannot be used by two goroutines at once
)

func (f Font) face(scale float64) font.Face {
	key := faceKey{math.Round(f.Size*scale*2) / 2, f.Bold, f.Mono}
	if faces[key] == nil {
		file := goregular.TTF
		if f.Bold {
			file = gomedium.TTF
		} else if f.Mono {
			file = gomono.TTF
		}
		typeface, _ := opentype.Parse(file) // the fonts are built in
		faces[key], _ = opentype.NewFace(typeface, &opentype.FaceOptions{Size: key.pixels, DPI: 72})
	}
	return faces[key]
}

// Width measures a line of text, in points.
func (f Font) Width(text string) float64 {
	facesLock.Lock()
	defer facesLock.Unlock()
	return float64(font.MeasureString(f.face(4), text)) / 64 / 4
}

// Wrap breaks text into lines that are no wider than width, as far as its spaces allow.
func (f Font) Wrap(text string, width float64) []string {
	var lines []string
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && f.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}

// Text sets a line of text, with the middle of its small letters at y.
func (c *Canvas) Text(x, y float64, text string, f Font, align Align) {
	x -= float64(align) * f.Width(text)
	facesLock.Lock()
	defer facesLock.Unlock()
	dot := fixed.P(int(math.Round(x*c.Scale)), int(math.Round((y+0.34*f.Size)*c.Scale)))
	(&font.Drawer{Dst: c.RGBA, Src: image.NewUniform(f.Ink), Face: f.face(c.Scale), Dot: dot}).DrawString(text)
}
