// Package mask decodes images and text into grids of bytes, with integer arithmetic only.
package mask

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Grid is rows of bytes, top first. In a mask, 0 is nothing and 255 is full strength.
type Grid struct {
	Width, Height int
	Data          []byte
}

// newGrid returns a grid of zeros.
func newGrid(width, height int) *Grid { return &Grid{width, height, make([]byte, width*height)} }

// Pack writes the grid as "WIDTHxHEIGHT:" and its bytes, compressed with zlib, in base 64.
func (g *Grid) Pack() string {
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(g.Data) // a bytes.Buffer takes everything
	_ = z.Close()
	return fmt.Sprintf("%dx%d:%s", g.Width, g.Height, base64.StdEncoding.EncodeToString(packed.Bytes()))
}

var errDamaged = errors.New("is damaged; use an unedited copy of this file")

// Unpack is the inverse of Pack.
func Unpack(text string) (*Grid, error) {
	var g Grid
	size, data, _ := strings.Cut(text, ":")
	if _, err := fmt.Sscanf(size, "%dx%d", &g.Width, &g.Height); err != nil ||
		g.Width < 1 || g.Height < 1 || g.Width > 1<<16 || g.Height > 1<<27 || int64(g.Width)*int64(g.Height) > 1<<32 {
		return nil, errDamaged
	}
	z, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	if err != nil {
		return nil, errDamaged
	}
	want := int64(g.Width) * int64(g.Height)
	if g.Data, err = io.ReadAll(io.LimitReader(z, want+1)); err != nil || int64(len(g.Data)) != want {
		return nil, errDamaged
	}
	return &g, nil
}

// shrink averages blocks of cells until neither side is over most.
func (g *Grid) shrink(most int) *Grid {
	block := (max(g.Width, g.Height) + most - 1) / most
	if block == 1 {
		return g
	}
	small := newGrid((g.Width+block-1)/block, (g.Height+block-1)/block)
	for i := range small.Data {
		x, y := i%small.Width*block, i/small.Width*block
		small.Data[i] = g.Mean(x, y, min(x+block, g.Width), min(y+block, g.Height))
	}
	return small
}

// Mean averages the cells from (x0, y0) up to but not including (x1, y1).
func (g *Grid) Mean(x0, y0, x1, y1 int) byte {
	var sum int64
	for y := y0; y < y1; y++ {
		for _, v := range g.Data[y*g.Width+x0 : y*g.Width+x1] {
			sum += int64(v)
		}
	}
	cells := int64(x1-x0) * int64(y1-y0)
	return byte((sum + cells/2) / cells)
}
