package files

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
)

// writeCells writes a header, and then slime's trace, or else its trail, as little-endian floats.
func writeCells(w io.Writer, header []byte, s *Snapshot) error {
	field, out := s.Rules.Layout().Result(s.State), header
	for cells := range slices.Chunk(field.Cells, 1<<14) {
		for _, cell := range cells {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(field.Amount(cell)))
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
		out = out[:0]
	}
	return nil
}

func spell(numbers []float64, between string) string {
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.FormatFloat(n, 'g', -1, 64)
	}
	return strings.Join(words, between)
}

// writeNPY writes a NumPy array of shape (species, height, width), or (species, depth, height, width).
func writeNPY(w io.Writer, s *Snapshot) error {
	sides := slices.Clone(s.Scene.World.Size)
	slices.Reverse(sides)
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %s), }", len(s.Scene.Species), spell(sides, ", "))
	header += strings.Repeat(" ", 63-(10+len(header))%64) + "\n" // the data starts on a multiple of 64
	return writeCells(w, append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...), s)
}

// writeNRRD writes the same numbers with their place in the units of the scene's tables. Several species are one more axis, the last.
func writeNRRD(w io.Writer, s *Snapshot) error {
	lattice, sizes, axes := s.Scene.Lattice(), slices.Clone(s.Scene.World.Size), len(s.Scene.World.Size)
	var directions, kinds, centres []string
	for axis := range axes {
		way := make([]float64, axes)
		way[axis] = lattice.Spacing[axis]
		directions, kinds, centres = append(directions, "("+spell(way, ",")+")"), append(kinds, "space"), append(centres, "cell")
	}
	if species := len(s.Scene.Species); species > 1 {
		sizes, directions, kinds, centres = append(sizes, float64(species)), append(directions, "none"), append(kinds, "list"), append(centres, "none")
	}
	content, origin := "trail", lattice.Origin()
	if s.Scene.IsTraced() {
		content = "trace"
	}
	return writeCells(w, fmt.Appendf(nil, "NRRD0004\ncontent: throng %s at step %d\ntype: float\ndimension: %d\nspace dimension: %d\nsizes: %s\n"+
		"space directions: %s\nkinds: %s\ncenterings: %s\nendian: little\nencoding: raw\nspace origin: (%s)\n\n", content, s.Step, len(sizes), axes, spell(sizes, " "), //nolint:misspell // the format's own
		strings.Join(directions, " "), strings.Join(kinds, " "), strings.Join(centres, " "), spell(origin[:axes], ",")), s)
}
