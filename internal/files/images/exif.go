package images

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"

	"github.com/throng/throng/internal/scene"
)

// readOrientation returns the EXIF orientation of a JPEG or PNG, from 1 to 8. It is 1 if there is none.
func readOrientation(r *bufio.Reader) int {
	start, _ := r.Peek(2)
	if bytes.Equal(start, []byte{0xff, 0xd8}) {
		return orientationIn(jpegEXIF(r))
	}
	return orientationIn(pngEXIF(r))
}

func jpegEXIF(r *bufio.Reader) []byte {
	const app1, startOfScan = 0xffe1, 0xffda
	_, _ = r.Discard(2)
	for {
		var segment struct{ Marker, Length uint16 }
		if binary.Read(r, binary.BigEndian, &segment) != nil || segment.Marker == startOfScan || segment.Length < 2 {
			return nil
		}
		data, _ := io.ReadAll(io.LimitReader(r, int64(segment.Length-2)))
		if tiff, ok := bytes.CutPrefix(data, []byte("Exif\x00\x00")); ok && segment.Marker == app1 {
			return tiff
		}
	}
}

func pngEXIF(r *bufio.Reader) []byte {
	_, _ = r.Discard(8)
	for {
		var chunk struct {
			Length uint32
			Kind   [4]byte
		}
		if binary.Read(r, binary.BigEndian, &chunk) != nil {
			return nil
		}
		if string(chunk.Kind[:]) == "eXIf" {
			tiff, _ := io.ReadAll(io.LimitReader(r, min(int64(chunk.Length), 1<<16)))
			return tiff
		}
		_, _ = io.CopyN(io.Discard, r, int64(chunk.Length)+4) // a short file fails the next read
	}
}

// orientationIn looks through the first directory of a TIFF structure.
func orientationIn(tiff []byte) int {
	const tag, entryBytes = 0x0112, 12
	if len(tiff) < 8 {
		return 1
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	directory := tiff[min(int64(order.Uint32(tiff[4:])), int64(len(tiff))):]
	if len(directory) < 2 {
		return 1
	}
	entries := directory[2:]
	for range min(int(order.Uint16(directory)), len(entries)/entryBytes) {
		if value := int(order.Uint16(entries[8:])); order.Uint16(entries) == tag && value >= 1 && value <= 8 {
			return value
		}
		entries = entries[entryBytes:]
	}
	return 1
}

// orient turns and mirrors the grid as an EXIF orientation asks.
func orient(g *scene.Grid, orientation int) *scene.Grid {
	if orientation == 1 {
		return g
	}
	transpose := orientation >= 5
	mirrorX := orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8
	mirrorY := orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
	upright := scene.NewGrid(g.Width, g.Height)
	if transpose {
		upright.Width, upright.Height = g.Height, g.Width
	}
	for i, v := range g.Data {
		x, y := i%g.Width, i/g.Width
		if mirrorX {
			x = g.Width - 1 - x
		}
		if mirrorY {
			y = g.Height - 1 - y
		}
		if transpose {
			x, y = y, x
		}
		upright.Data[y*upright.Width+x] = v
	}
	return upright
}
