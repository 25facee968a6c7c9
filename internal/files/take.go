package files

import (
	"cmp"
	"io"
	"os"
	"slices"

	"github.com/throng/throng/internal/files/output"
	"github.com/throng/throng/internal/scene"
)

// writeTake writes the run so far, and leaves out the events that are still to come.
func writeTake(w io.Writer, s *Snapshot) error {
	take := *s.Script
	end, _ := take.End()
	take.Events = slices.DeleteFunc(slices.Clone(take.Events), func(e scene.Event) bool { return e.Step > end })
	return take.Write(w)
}

// Take writes a performance as it happens. Each event goes straight to the system, unbuffered.
type Take struct {
	output.Recording
	file    *os.File
	writer  *scene.ScriptWriter
	written int
	syncing chan struct{}
}

// NewTake writes the opening scene.
func NewTake(path string, opening *scene.Scene) (*Take, error) {
	t := &Take{Recording: output.NewRecording(path), syncing: make(chan struct{}, 1)}
	var err error
	if t.file, err = os.Create(t.Growing); err != nil {
		return nil, output.WriteError(path, err)
	}
	if t.writer, err = scene.NewScriptWriter(t.file, opening); err != nil {
		_ = t.file.Close()
		t.Discard()
		return nil, output.WriteError(path, err)
	}
	return t, nil
}

// Follow writes the part of a history that is new.
func (t *Take) Follow(history []scene.Event) error {
	fresh := history[t.written:]
	t.written = len(history)
	return output.WriteError(t.Growing, t.writer.Add(fresh...))
}

// Mark notes how far the run has got, and has the disk catch up without holding up the show.
func (t *Take) Mark(step int64, mark *scene.Mark) error {
	err := t.writer.Add(scene.Event{Step: step, Action: mark})
	select {
	case t.syncing <- struct{}{}:
		go func() {
			_ = t.file.Sync() // Close reports a disk that has failed
			<-t.syncing
		}()
	default:
	}
	return output.WriteError(t.Growing, err)
}

// Close ends the take.
func (t *Take) Close() error {
	t.syncing <- struct{}{}
	var err error
	if !output.IsStream(t.Growing) {
		err = t.file.Sync()
	}
	if err = cmp.Or(err, t.file.Close()); err != nil {
		return output.WriteError(t.Growing, err)
	}
	return t.Finish()
}
