// Package images decodes images, floor plans and text into grids of bytes, with integer arithmetic only.
package images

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

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

const (
	maxPixels = 128_000_000
	maxSide   = 8192 // of a mask; a larger image is averaged down
)

// Load reads a PNG or JPEG as a mask, the right way up.
func Load(path string, reading scene.Reading) (*scene.Grid, error) {
	picture, orientation, err := open(path)
	if err != nil {
		return nil, err
	}
	if reading == scene.ReadAuto || reading == scene.ReadDrawn {
		reading = choose(picture, reading)
	}
	grid := convert(picture, func(c color.RGBA64) byte {
		switch reading {
		case scene.ReadAlpha:
			return byte(c.A >> 8)
		case scene.ReadDark:
			return byte((uint32(c.A) - min(luma(c), uint32(c.A))) >> 8)
		default:
			return byte(luma(c) >> 8)
		}
	})
	return orient(shrink(grid, maxSide), orientation), nil
}

// open decodes an image, once its header has shown that it is within the limit.
func open(path string) (picture image.RGBA64Image, orientation int, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, 0, fmt.Errorf("cannot read the image %s: %w; a path is relative to the scene file", path, msg.Cause(err))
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

func convert(picture image.RGBA64Image, level func(color.RGBA64) byte) *scene.Grid {
	bounds := picture.Bounds()
	grid := scene.NewGrid(bounds.Dx(), bounds.Dy())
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

func choose(picture image.RGBA64Image, reading scene.Reading) scene.Reading {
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
	case transparent*100 > bright+dark && (reading == scene.ReadAuto || bright == 0 || dark == 0):
		return scene.ReadAlpha
	case reading == scene.ReadDrawn || borderLuma > border*0xb000:
		return scene.ReadDark
	}
	return scene.ReadBright
}

// shrink averages blocks of cells until neither side is over most.
func shrink(g *scene.Grid, most int) *scene.Grid {
	block := (max(g.Width, g.Height) + most - 1) / most
	if block == 1 {
		return g
	}
	small := scene.NewGrid((g.Width+block-1)/block, (g.Height+block-1)/block)
	for i := range small.Data {
		x, y := i%small.Width*block, i/small.Width*block
		small.Data[i] = g.Mean(x, y, min(x+block, g.Width), min(y+block, g.Height))
	}
	return small
}
