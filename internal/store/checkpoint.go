package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"os"
	"slices"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/player"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/scene"
)

var checkpointMagic = []byte("\x89throng\n")

// checkpointHeader follows the magic. The script, the three arrays and a SHA-256 of all before it come next.
type checkpointHeader struct {
	Version               uint32
	ScriptBytes           uint64
	Agents, Cells, Traces uint64 // in words
}

// WriteCheckpoint writes a state, and a script that ends on a mark at the state's step.
func WriteCheckpoint(w io.Writer, script *scene.Script, state rules.State) error {
	var text bytes.Buffer
	if err := script.Write(&text); err != nil {
		return err
	}
	header := checkpointHeader{scene.Version, uint64(text.Len()), uint64(len(state.Agents)), uint64(len(state.Cells)), uint64(len(state.Traces))}
	start, err := binary.Append(slices.Clone(checkpointMagic), binary.LittleEndian, header)
	if err != nil {
		return err
	}
	sum := sha256.New()
	both := io.MultiWriter(w, sum)
	if _, err := both.Write(append(start, text.Bytes()...)); err != nil {
		return err
	}
	if err := first(rules.WriteWords(both, state.Agents), rules.WriteWords(both, state.Cells), rules.WriteWords(both, state.Traces)); err != nil {
		return err
	}
	_, err = w.Write(sum.Sum(nil))
	return err
}

func readCheckpoint(file *os.File, name string) (*scene.Script, *player.Checkpoint, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, nil, fault.Input(err)
	}
	return decodeCheckpoint(io.NewSectionReader(file, 0, info.Size()), name)
}

func decodeCheckpoint(file *io.SectionReader, name string) (*scene.Script, *player.Checkpoint, error) {
	sum := sha256.New()
	r := io.TeeReader(file, sum)
	h, err := readCheckpointHeader(r, name, uint64(file.Size()))
	if err != nil {
		return nil, nil, err
	}
	text, recorded := make([]byte, h.ScriptBytes), make([]byte, sha256.Size)
	state := rules.State{Agents: make([]uint32, h.Agents), Cells: make([]uint32, h.Cells), Traces: make([]uint32, h.Traces)}
	_, err = io.ReadFull(r, text)
	for _, array := range [][]uint32{state.Agents, state.Cells, state.Traces} {
		for part := range slices.Chunk(array, 1<<14) {
			err = first(err, binary.Read(r, binary.LittleEndian, part))
		}
	}
	if _, last := io.ReadFull(file, recorded); first(err, last) != nil {
		return nil, nil, fault.Inputf("cannot read %s: %w", name, fault.Cause(first(err, last)))
	}
	if !bytes.Equal(recorded, sum.Sum(nil)) {
		return nil, nil, fault.Inputf("%s has been altered or damaged: its checksum does not match; use another copy", name)
	}
	script, err := scene.ReadScript(bytes.NewReader(text), name, "")
	if err != nil {
		return nil, nil, err
	}
	step, _ := script.End()
	return script, &player.Checkpoint{Step: step, State: state}, nil
}

// readCheckpointHeader checks the sizes in the header against the file's, before anything is allocated for them.
func readCheckpointHeader(r io.Reader, name string, size uint64) (h checkpointHeader, err error) {
	magic := make([]byte, len(checkpointMagic))
	if n, _ := io.ReadFull(r, magic); n == 0 || !bytes.HasPrefix(checkpointMagic, magic[:n]) {
		return h, fault.Inputf("%s is not a throng checkpoint; make one with throng render -o state.throng", name)
	}
	if binary.Read(r, binary.LittleEndian, &h) != nil {
		return h, fault.Inputf("%s is cut short, within its header; use another copy", name)
	}
	want := uint64(len(magic)+binary.Size(h)+sha256.Size) + h.ScriptBytes + 4*(h.Agents+h.Cells+h.Traces)
	switch {
	case h.Version > scene.Version:
		return h, fault.Inputf("%s is version %d of the format, and this throng reads up to %d; get a newer throng", name, h.Version, scene.Version)
	case h.Version == 0 || max(h.ScriptBytes, h.Agents, h.Cells, h.Traces) > 1<<40 || size > want:
		return h, fault.Inputf("%s has been altered or damaged: its header does not match its size; use another copy", name)
	case size < want:
		return h, fault.Inputf("%s is cut short: it has %d of %d bytes; use another copy", name, size, want)
	}
	return h, nil
}
