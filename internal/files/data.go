package files

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/sim/rules"
)

// writeCSV writes the agents in id order. Its numbers are exact, so the file restores the same agents.
func writeCSV(w io.Writer, s *Snapshot) error {
	if _, err := fmt.Fprintf(w, "id,%s\n", strings.Join(s.Rules.Columns(), ",")); err != nil {
		return err
	}
	var line []byte
	for id, values := range s.State.Rows(s.Rules) {
		line = strconv.AppendInt(line[:0], int64(id), 10)
		for _, value := range values {
			line = strconv.AppendFloat(append(line, ','), value, 'f', -1, 64)
		}
		line = append(line, '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

// writeNPY writes the trail in deposit units, as a NumPy array of shape (species, height, width).
func writeNPY(w io.Writer, s *Snapshot) error {
	l, state := s.Rules.Layout(), s.State
	header := fmt.Sprintf("{'descr': '<f4', 'fortran_order': False, 'shape': (%d, %d, %d), }", l.Planes, l.Height, l.Width)
	header += strings.Repeat(" ", 63-(10+len(header))%64) + "\n" // the data starts on a multiple of 64
	out := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)
	for cells := range slices.Chunk(state.Cells, 1<<14) {
		for _, cell := range cells {
			out = binary.LittleEndian.AppendUint32(out, math.Float32bits(rules.TrailUnits(cell)))
		}
		if _, err := w.Write(out); err != nil {
			return err
		}
		out = out[:0]
	}
	return nil
}

// writeLens writes the camera.
func writeLens(w io.Writer, s *Snapshot) error { return json.NewEncoder(w).Encode(s.Lens) }
