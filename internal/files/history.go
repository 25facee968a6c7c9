package files

import (
	"bytes"
	"os"
	"slices"

	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/scene"
)

// recentEvents is how many events a History holds in memory.
const recentEvents = 512

// History is all that has happened in a run. All but the latest events are in a temporary file, so a show of any length needs the same memory.
type History struct {
	script scene.Script // its Head is the file
	file   *os.File
	events int
	takes  []*Take
	tape   tape // the latest signals, which are not yet among the events
}

// NewHistory starts one at a script's opening scene.
func NewHistory(from *scene.Script) *History {
	return &History{script: scene.Script{Name: from.Name, Scene: from.Scene}}
}

// Len is the number of events so far.
func (h *History) Len() int { return h.events }

// Add adds an event. The signals of single steps are gathered, so their event may follow some of later steps.
func (h *History) Add(e scene.Event) {
	signals, ok := e.Action.(*scene.Signals)
	if ok && (signals.Steps() > 1 || e.Step >= h.tape.since+tapeSteps) {
		h.cutTape()
	}
	if ok && signals.Steps() == 1 {
		h.tape.add(e.Step, signals)
	} else {
		h.add(e)
	}
}

func (h *History) cutTape() {
	if e, ok := h.tape.cut(); ok {
		h.add(e)
	}
}

func (h *History) add(e scene.Event) {
	for _, t := range h.takes {
		t.add(e)
	}
	h.script.Events = append(h.script.Events, e)
	if h.events++; h.events%recentEvents == 0 {
		_ = h.store() // with no room on the disk, the events stay in memory
	}
}

// store moves the events in memory to the end of the file.
func (h *History) store() (err error) {
	if h.file == nil {
		if h.file, err = host.TemporaryFile("throng-history-"); err != nil {
			return err
		}
	}
	var (
		text   bytes.Buffer
		writer *scene.ScriptWriter
		stored int64
	)
	if head := h.script.Head; head == nil {
		writer, err = h.script.Begin(&text)
	} else {
		writer, stored = head.Continue(&text), head.Bytes
		err = writer.Add(h.script.Events...)
	}
	if err == nil {
		_, err = h.file.WriteAt(text.Bytes(), stored)
	}
	if err == nil {
		h.script.Head = &scene.Head{Text: h.file, Bytes: stored + int64(text.Len()), Events: writer.Events()}
		h.script.Events = nil
	}
	return err
}

// Script returns the history so far, and then some more events. Any goroutine may write it, until the history is closed.
func (h *History) Script(more ...scene.Event) *scene.Script {
	h.cutTape()
	script := h.script
	script.Events = slices.Concat(script.Events, more)
	return &script
}

// Close removes the file.
func (h *History) Close() {
	if h.file != nil {
		_ = h.file.Close()
	}
}
