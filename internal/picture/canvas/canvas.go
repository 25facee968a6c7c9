// Package canvas draws antialiased text and simple shapes on the CPU, at any display scale.
package canvas

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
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

// rounded is a rectangle with round corners, in pixels. Its sides fall on whole pixels, so they are crisp.
type rounded struct{ x0, y0, x1, y1, radius float64 }

func (c *Canvas) round(r Rect, radius float64) rounded {
	x0, y0, x1, y1 := math.Round(r.X*c.Scale), math.Round(r.Y*c.Scale), math.Round((r.X+r.W)*c.Scale), math.Round((r.Y+r.H)*c.Scale)
	return rounded{x0, y0, x1, y1, max(0, min(radius*c.Scale, (x1-x0)/2, (y1-y0)/2))}
}

func (b rounded) coverage(x, y float64) float64 {
	dx, dy := max(b.x0+b.radius-x, x-b.x1+b.radius), max(b.y0+b.radius-y, y-b.y1+b.radius)
	if dx <= 0 || dy <= 0 {
		return 1
	}
	return b.radius + 0.5 - math.Hypot(dx, dy)
}

// Box fills a rectangle with round corners.
func (c *Canvas) Box(r Rect, radius float64, ink color.NRGBA) {
	b := c.round(r, radius)
	reach := math.Ceil(b.radius)
	left, top := min(b.x0+reach, b.x1), min(b.y0+reach, b.y1)
	right, bottom := max(b.x1-reach, left), max(b.y1-reach, top)
	for _, y := range [][2]float64{{b.y0, top}, {bottom, b.y1}} {
		c.fill(b.x0, y[0], left, y[1], ink, b.coverage)
		c.fillWhole(left, y[0], right, y[1], ink)
		c.fill(right, y[0], b.x1, y[1], ink, b.coverage)
	}
	c.fillWhole(b.x0, top, b.x1, bottom, ink)
}

// fillWhole is fill for pixels that are wholly covered. Most are like the one before, and so come out like it.
func (c *Canvas) fillWhole(x0, y0, x1, y1 float64, ink color.NRGBA) {
	area := image.Rect(int(x0), int(y0), int(x1), int(y1)).Intersect(c.Rect)
	var first [4]uint8
	blend(first[:], ink, 1)
	under, over := uint32(0), binary.LittleEndian.Uint32(first[:])
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for row := c.Pix[c.PixOffset(area.Min.X, y):][:4*area.Dx()]; len(row) >= 4; row = row[4:] {
			if pixel := binary.LittleEndian.Uint32(row); pixel != under {
				blend(row, ink, 1)
				under, over = pixel, binary.LittleEndian.Uint32(row)
			}
			binary.LittleEndian.PutUint32(row, over)
		}
	}
}

// Outline draws a line just inside the edge of such a rectangle.
func (c *Canvas) Outline(r Rect, radius, width float64, ink color.NRGBA) {
	outer, inner := c.round(r, radius), c.round(r.Inset(width), radius-width)
	c.fill(outer.x0, outer.y0, outer.x1, outer.y1, ink, func(x, y float64) float64 {
		if x < inner.x0 || x > inner.x1 || y < inner.y0 || y > inner.y1 {
			return outer.coverage(x, y)
		}
		return min(1, outer.coverage(x, y)) - max(0, min(1, inner.coverage(x, y)))
	})
}

// Shade fills such a rectangle with colours that change from left to right, and darken by some share toward its foot.
func (c *Canvas) Shade(r Rect, radius, darkening float64, inkAt func(along float64) color.NRGBA) {
	b := c.round(r, radius)
	area := image.Rect(int(b.x0), int(b.y0), int(b.x1), int(b.y1)).Intersect(c.Rect)
	for x := area.Min.X; x < area.Max.X; x++ {
		ink := inkAt((float64(x) + 0.5 - b.x0) / (b.x1 - b.x0))
		for y := area.Min.Y; y < area.Max.Y; y++ {
			light := 1 - darkening*(float64(y)+0.5-b.y0)/(b.y1-b.y0)
			dim := color.NRGBA{uint8(float64(ink.R) * light), uint8(float64(ink.G) * light), uint8(float64(ink.B) * light), ink.A}
			blend(c.Pix[c.PixOffset(x, y):], dim, b.coverage(float64(x)+0.5, float64(y)+0.5))
		}
	}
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
			if share := coverage(float64(x)+0.5, float64(y)+0.5); share > 0 {
				blend(c.Pix[c.PixOffset(x, y):], ink, share)
			}
		}
	}
}

func blend(pixel []uint8, ink color.NRGBA, coverage float64) {
	alpha := uint32(max(0, min(1, coverage)) * float64(ink.A))
	for i, v := range [4]uint8{ink.R, ink.G, ink.B, 255} {
		pixel[i] = uint8((uint32(v)*alpha + uint32(pixel[i])*(255-alpha) + 127) / 255)
	}
}

// Paste copies a picture, pixel for pixel, with its corner at a point.
func (c *Canvas) Paste(x, y float64, picture image.Image) {
	corner := image.Pt(int(x*c.Scale), int(y*c.Scale))
	draw.Draw(c.RGBA, picture.Bounds().Add(corner), picture, image.Point{}, draw.Over)
}
