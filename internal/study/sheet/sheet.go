// Package sheet lays pictures out as a contact sheet.
package sheet

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"strings"

	"golang.org/x/image/draw"

	"github.com/throng/throng/internal/picture/canvas"
)

// MostTiles is as many as a sheet holds.
const MostTiles = 400

// The measures of a sheet, in pixels. Its tiles share fullSide among them, until they would be too small to judge.
const (
	fullSide, leastTile, narrowest = 1920, 384, 64
	gap, line, padding             = 8, 18, 6
)

var (
	mount = color.NRGBA{38, 39, 45, 255}
	font  = canvas.Font{Size: 15, Bold: true, Ink: color.NRGBA{236, 236, 240, 255}}
)

// Sheet is a grid of pictures, each with its label under it.
type Sheet struct {
	page        *canvas.Canvas
	tile, pitch image.Point
	columns     int
}

// New has a place for each label, which may have several lines, and room there for a picture of a size. With zero columns it is square.
func New(labels []string, columns int, picture image.Point) *Sheet {
	if columns == 0 {
		columns = int(math.Ceil(math.Sqrt(float64(len(labels)))))
	}
	s := &Sheet{columns: columns, tile: fitted(picture, image.Pt(1, 1).Mul(max(leastTile, fullSide/columns)))}
	wide, lines := max(s.tile.X, narrowest), 1
	for _, label := range labels {
		for i, text := range strings.Split(label, "\n") {
			wide, lines = max(wide, min(int(font.Width(text))+padding, leastTile)), max(lines, i+1)
		}
	}
	s.pitch = image.Pt(wide+gap, s.tile.Y+lines*line+padding+gap)
	width, height := float64(gap+columns*s.pitch.X), float64(gap+(len(labels)+columns-1)/columns*s.pitch.Y)
	s.page = canvas.New(width, height, 1)
	s.page.Box(canvas.Rect{W: width, H: height}, 0, mount)
	for tile, label := range labels {
		for i, text := range strings.Split(label, "\n") {
			at := s.Place(tile)
			s.page.Text(float64(at.Min.X+2), float64(at.Max.Y+i*line+(line+padding)/2+1), font.Shorten(text, float64(wide)), font, canvas.Left)
		}
	}
	return s
}

// Place is where a tile goes, from 0.
func (s *Sheet) Place(tile int) image.Rectangle {
	return image.Rectangle{Max: s.tile}.Add(image.Pt(gap+tile%s.columns*s.pitch.X, gap+tile/s.columns*s.pitch.Y))
}

// Put shrinks a whole picture into a place. Drawing it small would not do, since a small flock is drawn in another way.
func (s *Sheet) Put(tile int, picture image.Image) {
	at := s.Place(tile)
	at.Max = at.Min.Add(fitted(picture.Bounds().Size(), s.tile))
	draw.CatmullRom.Scale(s.page.RGBA, at, picture, picture.Bounds(), draw.Over, nil)
}

// Write writes the sheet as a PNG.
func (s *Sheet) Write(w io.Writer) error { return png.Encode(w, s.page.RGBA) }

// Shrink returns a picture that is no longer than a side.
func Shrink(picture image.Image, side int) image.Image {
	small := image.NewRGBA(image.Rectangle{Max: fitted(picture.Bounds().Size(), image.Pt(side, side))})
	draw.CatmullRom.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
	return small
}

// fitted shrinks a size, if it must, to lie within another.
func fitted(size, room image.Point) image.Point {
	by := min(1, float64(room.X)/float64(size.X), float64(room.Y)/float64(size.Y))
	return image.Pt(max(1, int(math.Round(by*float64(size.X)))), max(1, int(math.Round(by*float64(size.Y)))))
}
