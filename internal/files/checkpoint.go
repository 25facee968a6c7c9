package files

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"io"
	"os"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
	"github.com/throng/throng/internal/sim/rules"
)

var checkpointMagic = []byte("\x89throng\n")

// checkpointHeader follows the magic. The script, the three arrays and a SHA-256 of all before it come next.
type checkpointHeader struct {
	Version               uint32
	ScriptBytes           uint64
	Agents, Cells, Traces uint64 // in words
}

func writeCheckpoint(w io.Writer, s *Snapshot) error {
	script, state := s.Script, s.State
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
	if err := cmp.Or(rules.WriteWords(both, state.Agents), rules.WriteWords(both, state.Cells), rules.WriteWords(both, state.Traces)); err != nil {
		return err
	}
	_, err = w.Write(sum.Sum(nil))
	return err
}

func openCheckpoint(file *os.File, _ io.Reader, name string) (*Source, error) {
	info, err := file.Stat()
	if err != nil {
		return nil, msg.Input(err)
	}
	return decodeCheckpoint(io.NewSectionReader(file, 0, info.Size()), name)
}

func decodeCheckpoint(file *io.SectionReader, name string) (*Source, error) {
	sum := sha256.New()
	r := io.TeeReader(file, sum)
	h, err := readCheckpointHeader(r, name, uint64(file.Size()))
	if err != nil {
		return nil, err
	}
	text, recorded := make([]byte, h.ScriptBytes), make([]byte, sha256.Size)
	state := rules.State{Agents: make([]uint32, h.Agents), Cells: make([]uint32, h.Cells), Traces: make([]uint32, h.Traces)}
	_, err = io.ReadFull(r, text)
	for _, array := range [][]uint32{state.Agents, state.Cells, state.Traces} {
		for part := range slices.Chunk(array, 1<<14) {
			err = cmp.Or(err, binary.Read(r, binary.LittleEndian, part))
		}
	}
	if _, last := io.ReadFull(file, recorded); cmp.Or(err, last) != nil {
		return nil, msg.Inputf("cannot read %s: %w", name, msg.Cause(cmp.Or(err, last)))
	}
	if !bytes.Equal(recorded, sum.Sum(nil)) {
		return nil, msg.Inputf("%s has been altered or damaged: its checksum does not match; use another copy", name)
	}
	script, err := scene.ReadScript(bytes.NewReader(text), name, "")
	if err != nil {
		return nil, err
	}
	source := momentOf(script)
	source.Checkpoint = &player.Checkpoint{Step: source.Step, State: state}
	return source, nil
}

// readCheckpointHeader checks the sizes in the header against the file's, before anything is allocated for them.
func readCheckpointHeader(r io.Reader, name string, size uint64) (h checkpointHeader, err error) {
	magic := make([]byte, len(checkpointMagic))
	if n, _ := io.ReadFull(r, magic); n == 0 || !bytes.HasPrefix(checkpointMagic, magic[:n]) {
		return h, msg.Inputf("%s is not a throng checkpoint; make one with throng render -o state.throng", name)
	}
	if binary.Read(r, binary.LittleEndian, &h) != nil {
		return h, msg.Inputf("%s is cut short, within its header; use another copy", name)
	}
	want := uint64(len(magic)+binary.Size(h)+sha256.Size) + h.ScriptBytes + 4*(h.Agents+h.Cells+h.Traces)
	switch {
	case h.Version > scene.Version:
		return h, msg.Inputf("%s is version %d of the format, and this throng reads up to %d; get a newer throng", name, h.Version, scene.Version)
	case h.Version == 0 || max(h.ScriptBytes, h.Agents, h.Cells, h.Traces) > 1<<40 || size > want:
		return h, msg.Inputf("%s has been altered or damaged: its header does not match its size; use another copy", name)
	case size < want:
		return h, msg.Inputf("%s is cut short: it has %d of %d bytes; use another copy", name, size, want)
	}
	return h, nil
}
