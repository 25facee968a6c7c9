package images

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/norm"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

const (
	// Up to 512 pixels, x/image fills straight edges with integers, so every platform gets the same bytes.
	textHeight = 384
	maxText    = 400
)

// FromText sets centred lines in Go Bold, cropped to their ink.
func FromText(text string) (*scene.Grid, error) {
	text = norm.NFC.String(strings.NewReplacer("\r", "", "\t", " ").Replace(text))
	if n := len([]rune(text)); n > maxText {
		return nil, fmt.Errorf("a text has at most %d characters, not %d; use an image for more", maxText, n)
	}
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	for _, r := range text {
		if glyph, _ := typeface.GlyphIndex(nil, r); glyph == 0 && r != '\n' {
			return nil, fmt.Errorf("the built-in font has no %q, which %q needs; set the text in a paint program and use it as an image", r, msg.Clip(text))
		}
	}
	lines := strings.Split(text, "\n")
	size := textHeight
	for _, line := range lines {
		size = min(size, maxSide/max(len([]rune(line)), 2*len(lines)))
	}
	face, err := opentype.NewFace(typeface, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	if err != nil {
		return nil, err
	}

	var ink fixed.Rectangle26_6
	dots := make([]fixed.Point26_6, len(lines))
	for i, line := range lines {
		bounds, advance := font.BoundString(face, line)
		dots[i] = fixed.P(-advance.Round()/2, i*size*9/8)
		ink = ink.Union(bounds.Add(dots[i]))
	}
	if ink.Empty() {
		return nil, errors.New("the text is blank; give it some letters")
	}
	page := image.NewAlpha(image.Rect(ink.Min.X.Floor()-1, ink.Min.Y.Floor()-1, ink.Max.X.Ceil()+1, ink.Max.Y.Ceil()+1))
	for i, line := range lines {
		previous := rune(-1)
		for _, r := range line {
			glyph, _ := typeface.GlyphIndex(nil, r)
			outline, err := typeface.LoadGlyph(nil, glyph, fixed.I(size), nil)
			if err != nil {
				return nil, err
			}
			if previous >= 0 {
				dots[i].X += face.Kern(previous, r)
			}
			fill(page, outline, dots[i])
			advance, _ := face.GlyphAdvance(r)
			dots[i].X, previous = dots[i].X+advance, r
		}
	}
	return &scene.Grid{Width: page.Rect.Dx(), Height: page.Rect.Dy(), Data: page.Pix}, nil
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
		default: // a TrueType font has only quadratic curves
			for t := fixed.Int26_6(1); t <= pieces; t++ {
				along := func(from, via, to fixed.Int26_6) fixed.Int26_6 {
					return ((pieces-t)*(pieces-t)*from + 2*t*(pieces-t)*via + t*t*to) / (pieces * pieces)
				}
				shape.LineTo(pixels(fixed.Point26_6{X: along(pen.X, a.X, b.X), Y: along(pen.Y, a.Y, b.Y)}))
			}
			pen = b
		}
	}
	if !box.Empty() {
		shape.Draw(page, box, image.Opaque, image.Point{})
	}
}
