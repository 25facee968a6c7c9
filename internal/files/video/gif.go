//go:build !js

package video

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// gifJoin makes one GIF of several, a block at a time. ffmpeg would leave each one's header among the frames, and image/gif holds them all in memory.
type gifJoin struct {
	rate   Rate
	frames int64
}

// The bytes that start a GIF's blocks and end the file, and the label of the extension that has a frame's delay.
const gifExtension, gifImage, gifEnd, gifControl = 0x21, 0x2c, 0x3b, 0xf9

// add copies a piece's frames, each with a palette of its own, and with the delay that it has in the whole. Only the first piece keeps its other blocks.
func (g *gifJoin) add(w io.Writer, r *bufio.Reader, isFirst bool) (err error) {
	const hasPalette, sizeBits = 0x80, 7
	read := func(n int) []byte {
		data := make([]byte, n)
		if err == nil {
			_, err = io.ReadFull(r, data)
		}
		return data
	}
	palette := func(flags byte) []byte { return read(int(flags/hasPalette) * 3 * (2 << (flags & sizeBits))) }
	content := func() (data []byte) {
		for size := byte(1); size > 0; data = append(append(data, size), read(int(size))...) {
			size = read(1)[0]
		}
		return data
	}
	write := func(parts ...[]byte) {
		if err == nil {
			_, err = w.Write(slices.Concat(parts...))
		}
	}
	hundredths := func() int64 { return (g.frames*g.rate.Seconds*100 + g.rate.Frames/2) / g.rate.Frames }

	header := read(13)
	shared := palette(header[10])
	if isFirst {
		write(header, shared)
	}
	for err == nil {
		switch kind := read(1); {
		case kind[0] == gifImage:
			place := read(9)
			own := palette(place[8])
			if len(own) == 0 {
				own, place[8] = shared, place[8]&^sizeBits|header[10]&(hasPalette|sizeBits)
			}
			write(kind, place, own, read(1), content())
		case kind[0] == gifExtension:
			label, data := read(1), content()
			if label[0] == gifControl && len(data) > 4 {
				start := hundredths()
				g.frames++
				binary.LittleEndian.PutUint16(data[2:], uint16(hundredths()-start))
			}
			if label[0] == gifControl || isFirst {
				write(kind, label, data)
			}
		case kind[0] == gifEnd:
			return nil
		case err == nil:
			return errors.New("a part is not a GIF")
		}
	}
	return err
}
