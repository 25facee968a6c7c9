package explore

import (
	"image"
	"image/color"
	"image/png"
	"io"
	"math"

	"golang.org/x/image/draw"

	"github.com/throng/throng/internal/picture/canvas"
)

// The measures of a sheet, in pixels. Its tiles share fullSide among them, until they would be too small to judge.
const (
	fullSide, leastTile, narrowest = 1920, 384, 64
	gap, caption                   = 8, 24
)

var (
	mount = color.NRGBA{38, 39, 45, 255}
	label = canvas.Font{Size: 15, Bold: true, Ink: color.NRGBA{236, 236, 240, 255}}
)

// sheet is a grid of pictures, each with its label under it.
type sheet struct {
	*canvas.Canvas
	tile, pitch    image.Point
	columns, tiles int
}

// newSheet has room for some pictures of a size.
func newSheet(tiles int, picture image.Point) *sheet {
	s := &sheet{columns: int(math.Ceil(math.Sqrt(float64(tiles))))}
	longer := max(picture.X, picture.Y)
	s.tile = picture.Mul(min(longer, max(leastTile, fullSide/s.columns))).Div(longer)
	s.tile = image.Pt(max(s.tile.X, 1), max(s.tile.Y, 1))
	s.pitch = image.Pt(max(s.tile.X, narrowest)+gap, s.tile.Y+caption+gap)
	width, height := float64(gap+s.columns*s.pitch.X), float64(gap+(tiles+s.columns-1)/s.columns*s.pitch.Y)
	s.Canvas = canvas.New(width, height, 1)
	s.Box(canvas.Rect{W: width, H: height}, 0, mount)
	return s
}

// place is where a tile goes, from 0.
func (s *sheet) place(tile int) image.Rectangle {
	return image.Rectangle{Max: s.tile}.Add(image.Pt(gap+tile%s.columns*s.pitch.X, gap+tile/s.columns*s.pitch.Y))
}

// add shrinks a whole picture into the next place. Drawing it small would not do, since a small flock is drawn in another way.
func (s *sheet) add(picture image.Image, name string) {
	at := s.place(s.tiles)
	draw.CatmullRom.Scale(s.RGBA, at, picture, picture.Bounds(), draw.Over, nil)
	s.Text(float64(at.Min.X+2), float64(at.Max.Y+caption/2+1), name, label, canvas.Left)
	s.tiles++
}

func (s *sheet) write(w io.Writer) error { return png.Encode(w, s.RGBA) }
