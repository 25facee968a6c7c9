package scene

import (
	"io"
	"slices"
)

// Head is the start of a script, as a ScriptWriter has written it.
type Head struct {
	Text   io.ReaderAt
	Bytes  int64
	Events int // with those that carry the scene's grids
}

// ScriptWriter writes a script as a stream.
type ScriptWriter struct {
	w      io.Writer
	events int
}

// newScriptWriter writes the opening scene with its grids.
func newScriptWriter(w io.Writer, opening *Scene) (*ScriptWriter, error) {
	sw := &ScriptWriter{w: w}
	if _, err := io.WriteString(w, opening.TOML()+"\n[events]\n"); err != nil {
		return nil, err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(opening.GridNames()))) {
		if grid := opening.Grids[name]; grid != nil {
			if err := sw.Add(Event{Action: &Define{name, grid}}); err != nil {
				return nil, err
			}
		}
	}
	return sw, nil
}

// Add writes events, each on a line.
func (sw *ScriptWriter) Add(events ...Event) error {
	for _, e := range events {
		sw.events++
		if _, err := io.WriteString(sw.w, e.Text(sw.events)); err != nil {
			return err
		}
	}
	return nil
}

// Events is the number written.
func (sw *ScriptWriter) Events() int { return sw.events }

// Begin writes the whole script, and returns a writer for more events.
func (s *Script) Begin(w io.Writer) (sw *ScriptWriter, err error) {
	if s.Head == nil {
		sw, err = newScriptWriter(w, s.Scene)
	} else {
		sw = s.Head.Continue(w)
		_, err = io.Copy(w, io.NewSectionReader(s.Head.Text, 0, s.Head.Bytes))
	}
	if err != nil {
		return nil, err
	}
	return sw, sw.Add(s.Events...)
}

// Continue returns a writer of the events that follow the head.
func (h *Head) Continue(w io.Writer) *ScriptWriter { return &ScriptWriter{w, h.Events} }

// Write writes the whole script.
func (s *Script) Write(w io.Writer) error {
	_, err := s.Begin(w)
	return err
}
