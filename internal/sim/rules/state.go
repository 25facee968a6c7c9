package rules

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"io"
	"iter"
	"slices"

	"github.com/throng/throng/internal/host"
)

// State is everything that a step reads and writes, in the same form from every back end.
type State struct {
	Agents []uint32 // in id order
	Cells  []uint32 // plane by plane, row by row
	// Traces is what the picture remembers of past steps, such as levels and motion trails.
	// It is exact like the rest, but has no effect on the agents or the cells.
	Traces []uint32
}

// NewState returns a state of zeros.
func NewState(l Layout) State {
	return State{host.ScatteredWords(l.Agents * l.AgentWords), make([]uint32, l.Cells()), make([]uint32, l.TraceWords)}
}

// Hash is the first 128 bits of the SHA-256 of the agents and then the cells, as little-endian words.
func (s State) Hash() string {
	sum := sha256.New()
	_ = WriteWords(sum, s.Agents) // a hash takes everything
	_ = WriteWords(sum, s.Cells)
	return hex.EncodeToString(sum.Sum(nil)[:16])
}

// WriteWords writes words in little-endian order.
func WriteWords(w io.Writer, words []uint32) error {
	for chunk := range slices.Chunk(words, 1<<14) {
		if err := binary.Write(w, binary.LittleEndian, chunk); err != nil {
			return err
		}
	}
	return nil
}

// Rows yields the id of each agent that is in the world, and its values under the rules' Columns. The values hold until the next row.
func (s State) Rows(r Rules) iter.Seq2[int, []float64] {
	return func(yield func(int, []float64) bool) {
		l := r.Layout()
		var values []float64
		for id := range l.Agents {
			values = r.Describe(values[:0], s.Agents[id*l.AgentWords:])
			if len(values) > 0 && !yield(id, values) {
				return
			}
		}
	}
}
