package scene

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"github.com/throng/throng/internal/files/plaintext"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

const maxSceneBytes = 16 << 20

// Script is a scene and what happens to it: a scene file, a take, or the heart of a PNG or checkpoint.
type Script struct {
	Name   string // for messages
	Scene  *Scene
	Events []Event // in order of step
	// Warnings are about what reading it had to leave out, and what will have no effect.
	Warnings []string
}

var (
	eventsHeader = regexp.MustCompile(`(?i)^\s*\[\s*events\s*\]\s*(#.*)?\s*$`)
	tableHeader  = regexp.MustCompile(`^\s*\[`)
)

// ReadScript reads a scene file or a take. Events are read a line at a time, so their number has no limit.
func ReadScript(r io.Reader, name, dir string) (*Script, error) {
	script := &Script{Name: name}
	tables, err := script.readLines(bufio.NewReader(plaintext.NewReader(r)))
	if err == nil {
		script.Scene, err = decode(tables)
	}
	if err != nil {
		line := 0
		if at, ok := errors.AsType[*toml.LineError](err); ok {
			line = at.Line
		}
		return nil, script.ErrorAt(Event{line: line}, err)
	}
	script.Scene.Dir = dir
	slices.SortStableFunc(script.Events, func(a, b Event) int { return cmp.Compare(a.Step, b.Step) })
	for len(script.Events) > 0 && script.Events[0].Step == 0 {
		define, ok := script.Events[0].Action.(*Define)
		if !ok || script.Scene.Grids[define.Name] != nil {
			break
		}
		script.Scene.Grids[define.Name], script.Events = define.Grid, script.Events[1:]
	}
	return script, nil
}

// ErrorAt puts the script's name, and an event's line in it, before an error.
func (s *Script) ErrorAt(e Event, err error) error {
	if e.line > 0 {
		return msg.Inputf("%s:%d: %w", s.Name, e.line, err)
	}
	return msg.Inputf("%s: %w", s.Name, err)
}

// readLines collects the events, and returns the rest of the file with its lines where they were.
func (s *Script) readLines(r *bufio.Reader) (tables []byte, err error) {
	inEvents, skipped := false, 0
	for number := 1; ; number++ {
		room := maxSceneBytes - len(tables)
		if inEvents {
			room = 1 << 30
		}
		line, err := plaintext.ReadLine(r, room)
		last := errors.Is(err, io.EOF)
		switch {
		case errors.Is(err, plaintext.ErrTooLong):
			return nil, errors.New("the scene is over the limit of 16 MiB, events and grids aside")
		case err != nil && !last:
			return nil, msg.Cause(err)
		case bytes.IndexByte(line, '[') >= 0 && len(line) < 1000 && eventsHeader.Match(line):
			inEvents = true
			skipped++
		case inEvents && !tableHeader.Match(line):
			skipped++
			if err := s.addEvent(line, number, last); err != nil {
				return nil, &toml.LineError{Line: number, Err: err}
			}
		default:
			tables = append(append(tables, bytes.Repeat([]byte{'\n'}, skipped)...), line...)
			inEvents, skipped = false, 0
		}
		if last {
			return tables, nil
		}
	}
}

func (s *Script) addEvent(line []byte, number int, last bool) error {
	e, err := parseEvent(line)
	switch {
	case err != nil && last && !bytes.HasSuffix(bytes.TrimSpace(line), []byte("}")):
		s.Warnings = append(s.Warnings, fmt.Sprintf("%s:%d: the last line is cut short, so it is left out", s.Name, number))
	case err != nil:
		return err
	case e.Action != nil:
		e.line = number
		s.Events = append(s.Events, e)
	}
	return nil
}

// End returns the step and content of the mark that the script ends on, or nil if it has none.
func (s *Script) End() (int64, *Mark) {
	for _, e := range slices.Backward(s.Events) {
		if mark, ok := e.Action.(*Mark); ok {
			return e.Step, mark
		}
	}
	return 0, nil
}

// Length is the step at which the last event is over. A mark cuts short the eases before it, since the run stopped there.
func (s *Script) Length() int64 {
	var length int64
	for _, e := range s.Events {
		switch length = max(length, e.Step); a := e.Action.(type) {
		case *Mark:
			length = e.Step
		case *Set:
			length = max(length, e.Step+a.Over)
		case *Morph:
			length = max(length, e.Step+a.Over)
		}
	}
	return length
}

// Scenes returns the opening scene, and then each that the timeline moves to.
func (s *Script) Scenes() []*Scene {
	scenes := []*Scene{s.Scene}
	for _, e := range s.Events {
		if morph, ok := e.Action.(*Morph); ok {
			scenes = append(scenes, morph.Scene)
		}
	}
	return scenes
}

// ForgetHashes drops the states that the script recorded, for when it has been changed and must end elsewhere.
func (s *Script) ForgetHashes() {
	for i, e := range s.Events {
		if mark, ok := e.Action.(*Mark); ok {
			s.Events[i].Action = &Mark{Picture: mark.Picture}
		}
	}
}

// ScriptWriter writes a script as a stream.
type ScriptWriter struct {
	w      io.Writer
	events int
}

// NewScriptWriter writes the opening scene with its grids.
func NewScriptWriter(w io.Writer, opening *Scene) (*ScriptWriter, error) {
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
		if _, err := io.WriteString(sw.w, e.Line(sw.events)); err != nil {
			return err
		}
	}
	return nil
}

// Write writes the whole script.
func (s *Script) Write(w io.Writer) error {
	sw, err := NewScriptWriter(w, s.Scene)
	if err != nil {
		return err
	}
	return sw.Add(s.Events...)
}
