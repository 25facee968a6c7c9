package scene

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/msg"
)

// Grid is an image, a text or a table of agents, decoded to rows of bytes, top first. In a mask, 0 is nothing and 255 is
// full strength. Stored files carry their grids, so they do not depend on the originals, on fonts or on decoders.
type Grid struct {
	Width, Height int
	Data          []byte
}

// NewGrid returns a grid of zeros.
func NewGrid(width, height int) *Grid { return &Grid{width, height, make([]byte, width*height)} }

// WordsGrid returns a grid with a little-endian word in each row.
func WordsGrid(words []uint32) *Grid {
	data, _ := binary.Append(nil, binary.LittleEndian, words) // numbers always encode
	return &Grid{4, len(words), data}
}

// Words is the inverse of WordsGrid.
func (g *Grid) Words() []uint32 {
	words := make([]uint32, len(g.Data)/4)
	_, _ = binary.Decode(g.Data, binary.LittleEndian, words) // the sizes match
	return words
}

// pack writes the grid as "WIDTHxHEIGHT:" and its bytes, compressed with zlib, in base 64.
func (g *Grid) pack() string {
	var packed bytes.Buffer
	z := packers.Get().(*zlib.Writer)
	defer packers.Put(z)
	z.Reset(&packed)
	_, _ = z.Write(g.Data) // a bytes.Buffer takes everything
	_ = z.Close()
	return fmt.Sprintf("%dx%d:%s", g.Width, g.Height, base64.StdEncoding.EncodeToString(packed.Bytes()))
}

// packers are kept, since each is a megabyte and a take packs its signals twice a second.
var packers = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

var errDamaged = errors.New("is damaged; use an unedited copy of this file")

// unpackGrid is the inverse of pack.
func unpackGrid(text string) (*Grid, error) {
	var g Grid
	size, data, _ := strings.Cut(text, ":")
	if _, err := fmt.Sscanf(size, "%dx%d", &g.Width, &g.Height); err != nil ||
		g.Width < 1 || g.Height < 1 || g.Width > 1<<16 || g.Height > 1<<27 || int64(g.Width)*int64(g.Height) > 1<<32 {
		return nil, errDamaged
	}
	// A few bytes can unpack to gigabytes, and reading takes twice the room.
	want := int64(g.Width) * int64(g.Height)
	if want > 1<<14 {
		if free := host.FreeMemory(); free > 0 && 2*want > free {
			return nil, fmt.Errorf("needs about %s of memory to unpack, but %s is free; open it where there is more", msg.Bytes(2*want), msg.Bytes(free))
		}
	}
	z, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(data)))
	if err != nil {
		return nil, errDamaged
	}
	if g.Data, err = io.ReadAll(io.LimitReader(z, want+1)); err != nil || int64(len(g.Data)) != want {
		return nil, errDamaged
	}
	return &g, nil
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
