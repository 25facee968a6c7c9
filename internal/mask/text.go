package mask

import (
	"errors"
	"fmt"
	"image"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/throng/throng/internal/words"
)

const (
	// Up to 512 pixels, x/image fills a glyph with integers, so every platform gets the same bytes.
	textHeight = 384
	maxText    = 400
)

// FromText sets centred lines in Go Bold, cropped to their ink.
func FromText(text string) (*Grid, error) {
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
			return nil, fmt.Errorf("the built-in font has no %q, which %q needs; set the text in a paint program and use it as an image", r, words.Clip(text))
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
		(&font.Drawer{Dst: page, Src: image.Opaque, Face: face, Dot: dots[i]}).DrawString(line)
	}
	return &Grid{page.Rect.Dx(), page.Rect.Dy(), page.Pix}, nil
}
