package images

import (
	"image/color"

	"github.com/throng/throng/internal/scene"
)

// LoadColours reads an image's red, green and blue, the right way up, as three bytes to a pixel.
// A clear pixel takes the colour of the nearest that are not, so that what strays from a logo keeps its colour.
func LoadColours(path string) (*scene.Grid, error) {
	picture, orientation, err := open(path)
	if err != nil {
		return nil, err
	}
	var planes [4]*scene.Grid // premultiplied
	for i := range planes {
		plane := convert(picture, func(c color.RGBA64) byte { return byte([...]uint16{c.R, c.G, c.B, c.A}[i] >> 8) })
		planes[i] = orient(shrink(plane, scene.MaxColourSide), orientation)
	}
	all := sums{planes[0].Width, planes[0].Height, make([][4]int64, len(planes[0].Data))}
	for i := range all.cells {
		for c, plane := range planes {
			all.cells[i][c] = int64(plane.Data[i])
		}
	}
	grid := scene.NewGrid(3*all.width, all.height)
	for i, colour := range all.filled().cells {
		grid.Data[3*i], grid.Data[3*i+1], grid.Data[3*i+2] = byte(colour[0]), byte(colour[1]), byte(colour[2])
	}
	return grid, nil
}

// sums is a picture in which each cell is a sum of premultiplied pixels.
type sums struct {
	width, height int
	cells         [][4]int64
}

// filled turns sums into plain colours. A cell with too little opacity to tell takes the colour of a coarser picture.
func (s sums) filled() sums {
	const enough = 64
	coarse := sums{1, 1, [][4]int64{{255, 255, 255}}}
	if len(s.cells) > 1 {
		coarse = s.halved().filled()
	}
	for i, cell := range s.cells {
		if cell[3] < enough {
			s.cells[i] = coarse.between(i%s.width, i/s.width)
			continue
		}
		for c := range 3 {
			s.cells[i][c] = min((cell[c]*255+cell[3]/2)/cell[3], 255)
		}
	}
	return s
}

func (s sums) halved() sums {
	half := sums{width: (s.width + 1) / 2, height: (s.height + 1) / 2}
	half.cells = make([][4]int64, half.width*half.height)
	for i, cell := range s.cells {
		for c, amount := range cell {
			half.cells[i/s.width/2*half.width+i%s.width/2][c] += amount
		}
	}
	return half
}

// between reads a picture smoothly, at a cell of one that is twice as fine.
func (s sums) between(x, y int) (colour [4]int64) {
	at := func(x, y int) [4]int64 { return s.cells[max(0, min(y, s.height-1))*s.width+max(0, min(x, s.width-1))] }
	x0, y0, x1, y1 := x/2, y/2, x/2+x%2*2-1, y/2+y%2*2-1
	for c := range 3 {
		colour[c] = (9*at(x0, y0)[c] + 3*at(x1, y0)[c] + 3*at(x0, y1)[c] + at(x1, y1)[c] + 8) / 16
	}
	return colour
}
