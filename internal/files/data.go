package files

import (
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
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

// writeLens writes the camera.
func writeLens(w io.Writer, s *Snapshot) error { return json.NewEncoder(w).Encode(s.Lens) }
