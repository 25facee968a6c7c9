package mask

import (
	"bufio"
	"errors"
	"fmt"
	"image"
	"image/color"
	_ "image/jpeg" // registers the decoder
	_ "image/png"  // registers the decoder
	"io"
	"os"

	"github.com/throng/throng/internal/fault"
)

const (
	maxPixels = 128_000_000
	maxSide   = 8192 // of a mask; a larger image is averaged down
)

// Reading is which parts of an image count.
type Reading string

// The readings.
const (
	Auto   Reading = "auto"  // Alpha if parts are clear, else whichever of Dark and Bright the border is not
	Drawn  Reading = "drawn" // Alpha if parts are clear and none is both opaque and bright, else Dark
	Dark   Reading = "dark"
	Bright Reading = "light"
	Alpha  Reading = "alpha"
)

// Load reads a PNG or JPEG as a mask, the right way up.
func Load(path string, reading Reading) (*Grid, error) {
	picture, orientation, err := open(path)
	if err != nil {
		return nil, err
	}
	if reading == Auto || reading == Drawn {
		reading = choose(picture, reading)
	}
	grid := convert(picture, func(c color.RGBA64) byte {
		switch reading {
		case Alpha:
			return byte(c.A >> 8)
		case Dark:
			return byte((uint32(c.A) - min(luma(c), uint32(c.A))) >> 8)
		default:
			return byte(luma(c) >> 8)
		}
	})
	return grid.shrink(maxSide).orient(orientation), nil
}

// open decodes an image, once its header has shown that it is within the limit.
func open(path string) (picture image.RGBA64Image, orientation int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, fmt.Errorf("cannot read the image %s: %w; a path is relative to the scene file", path, fault.Cause(err))
	}
	defer file.Close()
	fromStart := func() *bufio.Reader { return bufio.NewReader(io.NewSectionReader(file, 0, 1<<62)) }

	header, _, err := image.DecodeConfig(fromStart())
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, 0, fmt.Errorf("%s is not a PNG or JPEG; save it as one", path)
	case err == nil && int64(header.Width)*int64(header.Height) > maxPixels:
		return nil, 0, fmt.Errorf("%s is %d×%d, over the limit of 128 megapixels; save a smaller copy", path, header.Width, header.Height)
	}
	decoded, _, err := image.Decode(fromStart())
	picture, ok := decoded.(image.RGBA64Image)
	if err != nil || !ok || picture.Bounds().Empty() {
		return nil, 0, fmt.Errorf("%s is damaged (%w); save it again", path, err)
	}
	return picture, readOrientation(fromStart()), nil
}

func convert(picture image.RGBA64Image, level func(color.RGBA64) byte) *Grid {
	bounds := picture.Bounds()
	grid := newGrid(bounds.Dx(), bounds.Dy())
	for y := range grid.Height {
		for x := range grid.Width {
			grid.Data[y*grid.Width+x] = level(picture.RGBA64At(bounds.Min.X+x, bounds.Min.Y+y))
		}
	}
	return grid
}

// luma is a premultiplied colour's lightness by BT.709, from 0 to its alpha.
func luma(c color.RGBA64) uint32 {
	return (54*uint32(c.R) + 183*uint32(c.G) + 19*uint32(c.B)) >> 8
}

func choose(picture image.RGBA64Image, reading Reading) Reading {
	b := picture.Bounds()
	var transparent, bright, dark, border, borderLuma int64
	for y := b.Min.Y; y < b.Max.Y; y++ {
		for x := b.Min.X; x < b.Max.X; x++ {
			c := picture.RGBA64At(x, y)
			switch {
			case c.A < 0x8000:
				transparent++
			case 2*luma(c) > uint32(c.A):
				bright++
			default:
				dark++
			}
			if x == b.Min.X || y == b.Min.Y || x == b.Max.X-1 || y == b.Max.Y-1 {
				border, borderLuma = border+1, borderLuma+int64(luma(c))
			}
		}
	}
	switch {
	case transparent*100 > bright+dark && (reading == Auto || bright == 0 || dark == 0):
		return Alpha
	case reading == Drawn || borderLuma > border*0xb000:
		return Dark
	}
	return Bright
}
