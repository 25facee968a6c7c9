package files

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"image"
	"image/png"
	"io"
	"slices"

	"github.com/klauspost/compress/flate"

	"github.com/throng/throng/internal/host"
)

const (
	// stripBytes is about how much of a picture is compressed at a time. It does not depend on the cores, so neither does the file.
	stripBytes = 256 << 10
	// sampleBytes is how much of a strip is compressed both ways, to choose between them.
	sampleBytes = 16 << 10
)

// raster is a picture's rows of straight RGBA, and which of their bytes a PNG keeps.
type raster struct {
	pixels        []byte
	width, height int
	depth         int // bytes in a channel
	channels      int // 3 leaves out the alpha
}

// encodeQuickly is png.Encode for the frames of a sequence. It compresses strips of rows on all cores.
func encodeQuickly(w io.Writer, picture image.Image) error {
	r := raster{width: picture.Bounds().Dx(), height: picture.Bounds().Dy(), channels: 4}
	var opaque bool
	switch p := picture.(type) {
	case *image.NRGBA:
		r.pixels, r.depth, opaque = p.Pix, 1, p.Opaque()
	case *image.NRGBA64:
		r.pixels, r.depth, opaque = p.Pix, 2, p.Opaque()
	default:
		return png.Encode(w, picture)
	}
	const truecolour, truecolourWithAlpha = 2, 6
	kind := byte(truecolourWithAlpha)
	if opaque {
		r.channels, kind = 3, truecolour
	}
	rows := max(1, stripBytes/r.rowBytes())
	strips := make([]strip, (r.height+rows-1)/rows)
	host.Parallel(len(strips), 1, func(from, to int) {
		c := newCompressor()
		for i := from; i < to; i++ {
			strips[i] = c.compress(r.filter(c.plain[:0], i*rows, min((i+1)*rows, r.height)))
		}
	})

	// The strips make one zlib stream, between its header and an empty last block.
	size := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(r.width)), uint32(r.height))
	_, err := w.Write(slices.Concat(pngMagic, chunk("IHDR", append(size, byte(8*r.depth), kind, 0, 0, 0)), chunk("IDAT", []byte{0x78, 0x01})))
	sum := adler32.Checksum(nil)
	for _, s := range strips {
		if sum = s.extend(sum); err == nil {
			_, err = w.Write(s.chunk)
		}
	}
	if err == nil {
		_, err = w.Write(append(chunk("IDAT", binary.BigEndian.AppendUint32([]byte{0x03, 0x00}, sum)), chunk("IEND", nil)...))
	}
	return err
}

func (r raster) rowBytes() int { return r.width * r.channels * r.depth }

// row copies the bytes that are kept of a row to a place with 8 more to spare.
func (r raster) row(to []byte, y int) {
	whole, kept := 4*r.depth, r.channels*r.depth
	from := r.pixels[y*r.width*whole:][:r.width*whole]
	switch kept {
	case whole:
		copy(to, from)
	case 3:
		for x := range r.width {
			*(*[4]byte)(to[3*x:]) = [4]byte(from[4*x:])
		}
	default:
		for x := range r.width {
			*(*[8]byte)(to[6*x:]) = [8]byte(from[8*x:])
		}
	}
}

// filter appends some rows under PNG's Average filter, which suits most of our pictures as well as a choice for each row does.
// From each byte it takes the mean of those to the left and above, eight bytes at a time.
func (r raster) filter(out []byte, top, bottom int) []byte {
	const average, tops = 3, 0x8080808080808080
	pixel, size, words := r.channels*r.depth, r.rowBytes(), binary.LittleEndian
	row, above := make([]byte, pixel+size+8), make([]byte, pixel+size+8) // each starts with a pixel of zeros
	if top > 0 {
		r.row(above[pixel:], top-1)
	}
	for y := top; y < bottom; y++ {
		r.row(row[pixel:], y)
		out = append(out, average)
		end := len(out) + size
		for x := 0; x < size; x += 8 {
			own, left, up := words.Uint64(row[x+pixel:]), words.Uint64(row[x:]), words.Uint64(above[x+pixel:])
			mean := left&up + (((left ^ up) >> 1) &^ tops)
			out = words.AppendUint64(out, ((own|tops)-mean&^tops)^(tops&^(own^mean)))
		}
		out, row, above = out[:end], above, row
	}
	return out
}

// strip is some rows in a chunk of their own, with the length and the Adler-32 that they had before they were compressed.
type strip struct {
	chunk  []byte
	length int
	sum    uint32
}

// extend returns the Adler-32 of some bytes and then the strip, given theirs.
func (s strip) extend(sum uint32) uint32 {
	const prime = 65521
	before := uint64(sum&0xffff) + prime - 1
	low := (before + uint64(s.sum&0xffff)) % prime
	high := (uint64(sum>>16) + uint64(s.sum>>16) + before*uint64(s.length)) % prime
	return uint32((high << 16) | low)
}

// compressor does one strip after another. Slime and dither seldom repeat, so Huffman's codes alone
// do nearly as well on them as a search for matches, in a tenth of the time. Flat colours need the search.
type compressor struct {
	coding, matching *flate.Writer
	plain            []byte
	packed           bytes.Buffer
}

func newCompressor() *compressor {
	coding, _ := flate.NewWriter(nil, flate.HuffmanOnly) // only a wrong level is an error
	matching, _ := flate.NewWriter(nil, 5)
	return &compressor{coding: coding, matching: matching}
}

func (c *compressor) compress(plain []byte) strip {
	c.plain = plain
	way, sample := c.coding, plain[max(0, len(plain)-sampleBytes)/2:][:min(len(plain), sampleBytes)]
	if 10*len(c.deflate(c.matching, sample)) < 9*len(c.deflate(c.coding, sample)) {
		way = c.matching
	}
	return strip{chunk("IDAT", c.deflate(way, plain)), len(plain), adler32.Checksum(plain)}
}

// deflate returns blocks that end on a byte, and that more may follow. They last until the next call.
func (c *compressor) deflate(way *flate.Writer, plain []byte) []byte {
	c.packed.Reset()
	way.Reset(&c.packed)
	_, _ = way.Write(plain) // a buffer takes everything
	_ = way.Flush()
	return c.packed.Bytes()
}
