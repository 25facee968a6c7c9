package images

import (
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

const (
	// Up to 512 pixels, x/image fills straight edges with integers, so every platform gets the same bytes.
	textHeight = 384
	maxText    = 400
)

// FromText sets centred lines, cropped to their ink. It draws on the font file if one is given, then on Go Bold, and then on the system's fonts.
func FromText(text, fontPath string) (*scene.Grid, error) {
	text = norm.NFC.String(strings.NewReplacer("\r", "", "\t", " ").Replace(text))
	if n := len([]rune(text)); n > maxText {
		return nil, msg.Inputf("a text has at most %d characters, not %d; use an image for more", maxText, n)
	}
	typeface, err := opentype.Parse(gobold.TTF)
	if err != nil {
		return nil, err
	}
	isMissing := func(r rune) bool {
		glyph, _ := typeface.GlyphIndex(nil, r)
		return glyph == 0 && r != '\n'
	}
	if fontPath != "" {
		return setShaped(text, fontPath)
	}
	if strings.ContainsFunc(text, isMissing) {
		return setInSystemFonts(text)
	}
	return setPlain(text, typeface)
}

// setPlain puts one glyph after another. Scene files rely on its bytes, which no shaper's next version can change.
func setPlain(text string, typeface *opentype.Font) (*scene.Grid, error) {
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
	page, err := pageFor(ink)
	if err != nil {
		return nil, err
	}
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
