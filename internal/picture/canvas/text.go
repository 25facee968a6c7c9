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

type lineKey struct {
	font.Face
	text string
}

// line is some text in a face. Its mask lies about the start of its baseline, and is nil until it is drawn.
type line struct {
	bounds fixed.Rectangle26_6
	width  fixed.Int26_6
	mask   *image.Alpha
}

// maxLines bounds the lines that are kept.
const maxLines = 1024

var (
	faces = map[faceKey]font.Face{}
	// lines are those that were set lately. The panel sets the same ones many times a second.
	lines     = map[lineKey]*line{}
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

func lineOf(face font.Face, text string) *line {
	key := lineKey{face, text}
	if lines[key] == nil {
		if len(lines) == maxLines {
			clear(lines)
		}
		bounds, width := font.BoundString(face, text)
		lines[key] = &line{bounds: bounds, width: width}
	}
	return lines[key]
}

// Width measures a line of text, in points.
func (f Font) Width(text string) float64 {
	facesLock.Lock()
	defer facesLock.Unlock()
	return float64(lineOf(f.face(4), text).width) / 64 / 4
}

// Shorten cuts the end off a text that is too wide, and marks the cut.
func (f Font) Shorten(text string, width float64) string {
	for letters := []rune(text); len(letters) > 0 && f.Width(text) > width; text = string(letters) + "…" {
		letters = letters[:len(letters)-1]
	}
	return text
}

// Wrap breaks text into lines that are no wider than width, as far as its spaces allow.
func (f Font) Wrap(text string, width float64) []string {
	var wrapped []string
	for _, word := range strings.Fields(text) {
		if last := len(wrapped) - 1; last >= 0 && f.Width(wrapped[last]+" "+word) <= width {
			wrapped[last] += " " + word
		} else {
			wrapped = append(wrapped, word)
		}
	}
	return wrapped
}

// Text sets a line of text, with the middle of its small letters at y.
func (c *Canvas) Text(x, y float64, text string, f Font, align Align) {
	x -= float64(align) * f.Width(text)
	facesLock.Lock()
	defer facesLock.Unlock()
	face := f.face(c.Scale)
	l := lineOf(face, text)
	if b := l.bounds; l.mask == nil {
		l.mask = image.NewAlpha(image.Rect(b.Min.X.Floor(), b.Min.Y.Floor(), b.Max.X.Ceil(), b.Max.Y.Ceil()))
		(&font.Drawer{Dst: l.mask, Src: image.Opaque, Face: face}).DrawString(text)
	}
	dot := image.Pt(int(math.Round(x*c.Scale)), int(math.Round((y+0.34*f.Size)*c.Scale)))
	draw.DrawMask(c.RGBA, l.mask.Rect.Add(dot), image.NewUniform(f.Ink), image.Point{}, l.mask, l.mask.Rect.Min, draw.Over)
}
