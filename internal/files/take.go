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

// Take writes a performance as it happens. Each event goes straight to the system, unbuffered, and signals go with each mark.
type Take struct {
	output.Draft
	history *History
	file    *os.File
	writer  *scene.ScriptWriter
	failure error
	syncing chan struct{}
}

// StartTake writes the history so far, and from then on each event that is added to it.
func (h *History) StartTake(path string, force bool) (*Take, error) {
	t := &Take{history: h, syncing: make(chan struct{}, 1)}
	var err error
	if t.Draft, t.file, err = output.Record(path, force); err != nil {
		return nil, err
	}
	if t.writer, err = h.Script().Begin(t.file); err != nil {
		_ = t.file.Close()
		t.Discard()
		return nil, output.WriteError(path, err)
	}
	h.takes = append(h.takes, t)
	return t, nil
}

// add writes an event, unless an earlier one has failed. Mark and Close report that.
func (t *Take) add(e scene.Event) {
	if t.failure == nil {
		t.failure = output.WriteError(t.Name, t.writer.Add(e))
	}
}

// Mark notes how far the run has got, and has the disk catch up without holding up the show.
func (t *Take) Mark(step int64, mark *scene.Mark) error {
	t.history.cutTape()
	t.add(scene.Event{Step: step, Action: mark})
	select {
	case t.syncing <- struct{}{}:
		go func() {
			_ = t.file.Sync() // Close reports a disk that has failed
			<-t.syncing
		}()
	default:
	}
	return t.failure
}

// Close ends the take. One that is not whole never replaces another file.
func (t *Take) Close(whole bool) error {
	t.history.cutTape()
	t.history.takes = slices.DeleteFunc(t.history.takes, func(other *Take) bool { return other == t })
	t.syncing <- struct{}{}
	if err := cmp.Or(t.failure, t.End(t.file)); err != nil || !whole {
		return err
	}
	return t.Finish()
}
