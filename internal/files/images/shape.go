package images

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// spot is a place in pixels, with y running down.
type spot struct{ x, y float64 }

// stroke is a part of a glyph's outline.
type stroke struct {
	op     sfnt.SegmentOp
	points []spot
}

// line is the glyphs of a line of text, centred on the origin of its baseline.
type line struct {
	glyphs    [][]stroke
	low, high spot // the corners of its ink and that origin
}

var lineBreaks = strings.NewReplacer("\u0085", "\n", "\u2028", "\n", "\u2029", "\n")

// setShaped sets text in any script, with its letters joined and ordered as the script has them.
func setShaped(text, fontPath string) (_ *scene.Grid, err error) {
	defer survive(cmp.Or(fontPath, "a font of the system's"), &err)
	text = lineBreaks.Replace(text)
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' {
			return nil, msg.Inputf("the text %q has the control character %U; remove it", msg.Clip(text), r)
		}
	}
	fonts, err := newFonts(text, fontPath)
	if err != nil {
		return nil, err
	}
	var lines []line
	pitch, halfWidth := textHeight*9.0/8, 0.0
	for words := range strings.SplitSeq(text, "\n") {
		l, err := shapeLine([]rune(words), fonts)
		if err != nil {
			return nil, err
		}
		if len(lines) > 0 { // tall scripts need more room
			pitch = max(pitch, lines[len(lines)-1].high.y-l.low.y+textHeight/16)
		}
		lines, halfWidth = append(lines, l), max(halfWidth, -l.low.x, l.high.x)
	}
	const margins = 4
	height := float64(pitch*float64(len(lines)-1)) + lines[len(lines)-1].high.y - lines[0].low.y
	return drawLines(lines, pitch, min(1, (maxSide-margins)/max(2*halfWidth, height)))
}

func shapeLine(text []rune, fonts *fonts) (l line, err error) {
	var (
		shaper shaping.HarfbuzzShaper
		runs   []shaping.Output
		pen    float64
	)
	for _, input := range visualRuns(text, fonts) {
		run := shaper.Shape(input)
		for _, g := range run.Glyphs {
			if g.GlyphID == 0 {
				return l, fonts.lacking(text[g.TextIndex():], run.Face)
			}
			pen -= float64(g.Advance) / 128
		}
		runs = append(runs, run)
	}
	for _, run := range runs {
		scale := textHeight / float64(run.Face.Upem())
		for _, g := range run.Glyphs {
			outline, _ := run.Face.GlyphDataOutline(g.GlyphID) // a space has none
			dot := spot{pen + float64(g.XOffset)/64, -float64(g.YOffset) / 64}
			strokes := make([]stroke, len(outline.Segments))
			for i, segment := range outline.Segments {
				strokes[i].op = sfnt.SegmentOp(segment.Op) // both libraries number them alike
				for _, p := range segment.ArgsSlice() {
					at := spot{dot.x + float64(float64(p.X)*scale), dot.y - float64(float64(p.Y)*scale)}
					strokes[i].points = append(strokes[i].points, at)
					l.low, l.high = spot{min(l.low.x, at.x), min(l.low.y, at.y)}, spot{max(l.high.x, at.x), max(l.high.y, at.y)}
				}
			}
			l.glyphs, pen = append(l.glyphs, strokes), pen+float64(g.Advance)/64
		}
	}
	return l, nil
}

func drawLines(lines []line, pitch, scale float64) (*scene.Grid, error) {
	var (
		outlines []sfnt.Segments
		ink      fixed.Rectangle26_6
	)
	units := func(pixels float64) fixed.Int26_6 { return fixed.Int26_6(math.Round(pixels * scale * 64)) }
	for row, l := range lines {
		for _, strokes := range l.glyphs {
			outline := make(sfnt.Segments, len(strokes))
			for i, s := range strokes {
				outline[i].Op = s.op
				for j, p := range s.points {
					outline[i].Args[j] = fixed.Point26_6{X: units(p.x), Y: units(p.y + float64(pitch*float64(row)))}
				}
			}
			outlines, ink = append(outlines, closed(outline)), ink.Union(outline.Bounds())
		}
	}
	page, err := pageFor(ink)
	if err != nil {
		return nil, err
	}
	for _, outline := range outlines {
		fill(page, outline, fixed.Point26_6{})
	}
	return &scene.Grid{Width: page.Rect.Dx(), Height: page.Rect.Dy(), Data: page.Pix}, nil
}

// closed ends each contour where it began, which a PostScript outline leaves unsaid.
func closed(outline sfnt.Segments) (whole sfnt.Segments) {
	var back sfnt.Segments
	for _, s := range outline {
		if s.Op == sfnt.SegmentOpMoveTo {
			whole, back = append(whole, back...), sfnt.Segments{{Op: sfnt.SegmentOpLineTo, Args: s.Args}}
		}
		whole = append(whole, s)
	}
	return slices.Concat(whole, back)
}
