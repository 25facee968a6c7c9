// Package images decodes images, floor plans and text into grids of bytes. Images and Go Bold take integer arithmetic only.
package images

import (
	"image"
	"image/color"

	"github.com/throng/throng/internal/scene"
)

const maxSide = 8192 // of a mask; a larger image is averaged down

// Load reads an image as a mask, the right way up.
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
