package scene

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
)

// The most bytes in a scene's own tables, and in one event, which may carry a grid.
const (
	maxSceneBytes = 16 << 20
	maxEventBytes = 1 << 30
)

// ReadScript reads a scene file or a take. Events are read one at a time, so their number has no limit.
func ReadScript(r io.Reader, name, dir string) (*Script, error) {
	script := &Script{Name: name}
	if err := script.read(r, true); err != nil {
		line := 0
		if at, ok := errors.AsType[*toml.LineError](err); ok {
			line = at.Line
		}
		return nil, script.ErrorAt(line, err)
	}
	script.Scene.Dir = dir
	slices.SortStableFunc(script.Events, func(a, b Event) int { return cmp.Compare(a.Step, b.Step) })
	for len(script.Events) > 0 && script.Events[0].Step == 0 {
		define, ok := script.Events[0].Action.(*Define)
		if !ok || script.Scene.Grids[define.Name] != nil || define.Name == ResumedState {
			break
		}
		script.Scene.Grids[define.Name], script.Events = define.Grid, script.Events[1:]
	}
	script.settleCrowds()
	return script, nil
}

// settleCrowds finds the first release's crowds. A recording has every key, so one that lacks world.sealed is such.
// Nobody is refused a place in that, since it must open.
func (s *Script) settleCrowds() {
	_, mark := s.End()
	for _, scene := range s.Scenes() {
		if scene.lacksFloorKeys && mark != nil {
			scene.World.Sealed, s.Uncorrected = WaitedIn, true
		}
		scene.lacksFloorKeys = false
	}
	if s.Uncorrected {
		s.Warnings = append(s.Warnings, s.Name+" was recorded before the crowd model was corrected, so people will take other steps than they did then")
	}
}

func (s *Script) read(text io.Reader, hasTimeline bool) error {
	var (
		r      = toml.NewReader(text)
		events = eventList{open: map[string]*openEvent{}}
		keys   []toml.Entry
		bytes  int
		values int
	)
	for {
		room := maxSceneBytes - bytes
		if strings.HasPrefix(r.Table(), "events.") {
			room = maxEventBytes
		}
		statement, err := r.Next(room)
		if errors.Is(err, io.EOF) {
			break
		}
		if !hasTimeline && slices.ContainsFunc(statement.Entries, isOfEvents) {
			return errors.New("it has events of its own; move them to this timeline")
		}
		if err == nil {
			err = events.add(statement.Entries)
		}
		switch {
		case errors.Is(err, toml.ErrTooLong):
			return errors.New("the scene is over the limit of 16 MiB, events and grids aside")
		case err != nil && statement.Cut && r.Table() == "events.":
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s:%d: the last line is cut short, so it is left out", s.Name, statement.Line))
		case err != nil:
			return err
		}
		own := slices.DeleteFunc(statement.Entries, isOfEvents)
		if keys = append(keys, own...); len(own) > 0 || !strings.HasPrefix(r.Table(), "events.") {
			bytes, values = bytes+statement.Bytes, values+statement.Values
		}
		if values > toml.MaxValues {
			return &toml.LineError{Line: statement.Line, Err: toml.ErrTooBusy}
		}
	}
	var err error
	if s.Events, err = events.close(); err == nil {
		s.Scene, err = decode(keys)
	}
	return err
}

func isOfEvents(e toml.Entry) bool { return e.Key == "events" || strings.HasPrefix(e.Key, "events.") }

// eventList gathers the events of a file, in the order in which they start.
type eventList struct {
	events []Event
	// open are those that are not in braces, by their tables. Their keys may come on any later line.
	open map[string]*openEvent
}

type openEvent struct {
	index   int
	entries []toml.Entry
}

// add takes the keys of events from a statement.
func (l *eventList) add(entries []toml.Entry) error {
	entries = byTable(entries)
	for len(entries) > 0 {
		first, n := entries[0], 1
		for n < len(entries) && entries[n].Table == first.Table {
			n++
		}
		switch {
		case !isOfEvents(first) || first.Header || (first.Key == "events" && first.Value.IsEmptyList()):
		case first.Inline:
			e, err := parseEvent(entries[:n])
			if err != nil {
				return err
			}
			l.events = append(l.events, e)
		case !strings.Contains(first.Table, "."):
			return first.Errorf("%w", errEventShape)
		case l.open[first.Table] == nil:
			l.open[first.Table], l.events = &openEvent{len(l.events), slices.Clone(entries[:n])}, append(l.events, Event{})
		default:
			l.open[first.Table].entries = append(l.open[first.Table].entries, entries[:n]...)
		}
		entries = entries[n:]
	}
	return nil
}

// byTable brings together the keys of each table, which dotted keys in braces can mix.
func byTable(entries []toml.Entry) []toml.Entry {
	if !slices.ContainsFunc(entries, func(e toml.Entry) bool { return e.Table != entries[0].Table }) {
		return entries
	}
	start := map[string]int{}
	for i, e := range slices.Backward(entries) {
		start[e.Table] = i
	}
	return slices.SortedStableFunc(slices.Values(entries), func(a, b toml.Entry) int { return start[a.Table] - start[b.Table] })
}

func (l *eventList) close() (events []Event, err error) {
	for _, open := range slices.SortedFunc(maps.Values(l.open), func(a, b *openEvent) int { return a.index - b.index }) {
		if l.events[open.index], err = parseEvent(open.entries); err != nil {
			return nil, err
		}
	}
	return l.events, nil
}
