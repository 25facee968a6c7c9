package images

import (
	"image"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/throng/throng/internal/msg"
)

// pageFor returns a page that holds some ink, with a margin of one pixel.
func pageFor(ink fixed.Rectangle26_6) (*image.Alpha, error) {
	if ink.Empty() {
		return nil, msg.Inputf("the text is blank; give it some letters")
	}
	return image.NewAlpha(image.Rect(ink.Min.X.Floor()-1, ink.Min.Y.Floor()-1, ink.Max.X.Ceil()+1, ink.Max.Y.Ceil()+1)), nil
}

// fill draws a glyph. It cuts curves into lines itself, since x/image does that in floats, which some processors fuse.
func fill(page *image.Alpha, outline sfnt.Segments, dot fixed.Point26_6) {
	const pieces = 16
	bounds := outline.Bounds().Add(dot)
	box := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())
	shape, origin := vector.NewRasterizer(box.Dx(), box.Dy()), dot.Sub(fixed.P(box.Min.X, box.Min.Y))
	pixels := func(p fixed.Point26_6) (x, y float32) { return float32(p.X+origin.X) / 64, float32(p.Y+origin.Y) / 64 }
	var pen fixed.Point26_6
	for _, s := range outline {
		switch a, b := s.Args[0], s.Args[1]; s.Op {
		case sfnt.SegmentOpMoveTo:
			pen = a
			shape.MoveTo(pixels(pen))
		case sfnt.SegmentOpLineTo:
			pen = a
			shape.LineTo(pixels(pen))
		case sfnt.SegmentOpQuadTo:
			for t := fixed.Int26_6(1); t <= pieces; t++ {
				along := func(from, via, to fixed.Int26_6) fixed.Int26_6 {
					return ((pieces-t)*(pieces-t)*from + 2*t*(pieces-t)*via + t*t*to) / (pieces * pieces)
				}
				shape.LineTo(pixels(fixed.Point26_6{X: along(pen.X, a.X, b.X), Y: along(pen.Y, a.Y, b.Y)}))
			}
			pen = b
		case sfnt.SegmentOpCubeTo:
			c := s.Args[2]
			for t := int64(1); t <= pieces; t++ {
				along := func(from, first, second, to fixed.Int26_6) fixed.Int26_6 {
					u := pieces - t
					return fixed.Int26_6((u*u*u*int64(from) + 3*u*u*t*int64(first) + 3*u*t*t*int64(second) + t*t*t*int64(to)) / (pieces * pieces * pieces))
				}
				shape.LineTo(pixels(fixed.Point26_6{X: along(pen.X, a.X, b.X, c.X), Y: along(pen.Y, a.Y, b.Y, c.Y)}))
			}
			pen = c
		}
	}
	if !box.Empty() {
		shape.Draw(page, box, image.Opaque, image.Point{})
	}
}
