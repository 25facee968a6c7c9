package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

// Text writes the event as one line of the [events] table.
func (e Event) Text(label int) string {
	line := fmt.Sprintf("%d = { step = %d", label, e.Step)
	for _, p := range e.fields() {
		if value := p.String(); value != p.omitted {
			line += ", " + p.Name + " = " + value
		}
	}
	return line + " }\n"
}

// fields lists the keys of the event's cue, if it has one, and of its action.
func (e Event) fields() []Param {
	fields := e.Action.fields()
	if e.Cue == nil {
		return fields
	}
	if i := slices.IndexFunc(fields, func(p Param) bool { return p.Name == "over" }); i >= 0 {
		fields[i].value = overValue{fields[i].value, timeValue{field[Time]{at: &e.Cue.Over}, true}}
	}
	return append(e.Cue.fields(), fields...)
}

// newAction makes the action that a key names, or returns nil.
func newAction(verb string) Action {
	switch verb {
	case "set":
		return new(Set)
	case "scene":
		return new(Morph)
	case "paint":
		return new(Paint)
	case "pointer":
		return new(Point)
	case "restart":
		return new(Restart)
	case "blackout":
		return new(Blackout)
	case "freeze":
		return new(Freeze)
	case "beat":
		return new(Sync)
	case "signals":
		return new(Signals)
	case "grid":
		return new(Define)
	case "hash":
		return new(Mark)
	}
	return nil
}

var errEventShape = errors.New(`an event is one line or one table, with a step, time, every or on, and one of set, scene, paint, pointer, restart, blackout or freeze, ` +
	`such as fade = { step = 60, set = "trail.keep", to = 0.8 }`)

// parseEvent is the inverse of Text, given the keys of the event's table.
func parseEvent(entries []toml.Entry) (Event, error) {
	e, timed := Event{Line: entries[0].Line}, false
	for _, given := range entries {
		if e.Action == nil {
			e.Action = newAction(given.Name())
		}
		switch name := given.Name(); name {
		case "step":
			timed = true
		case "time", "every", "on", "until", "turn", "over":
			if _, inSteps := given.Value.Integer(); name != "over" || inSteps != nil {
				e.Cue, timed = new(Cue), timed || name == "time" || name == "every" || name == "on"
			}
		}
	}
	if e.Action == nil || !timed {
		return e, entries[0].Errorf("%w", errEventShape)
	}
	if err := toml.Unique(entries); err != nil {
		return e, err
	}

	params := append(e.fields(), integer("step", &e.Step, 0, 0, maxStep))
	names := make([]string, len(params))
	for i := range params {
		params[i].value.reset()
		names[i] = params[i].Name
	}
	for _, given := range entries {
		i := slices.Index(names, given.Name())
		if i < 0 {
			if e.Cue == nil {
				names = append(names, "time", "every", "until", "on", "turn")
			}
			return e, given.Errorf("unknown key %q; this event takes %s", msg.Clip(given.Name()), msg.Or(names))
		}
		if err := params[i].value.parse(&params[i], given.Value); err != nil {
			return e, given.Errorf("%s %w", given.Name(), err)
		}
	}
	if err := e.complete(); err != nil {
		return e, entries[0].Errorf("%w", err)
	}
	return e, nil
}

func (e Event) complete() error {
	if set, ok := e.Action.(*Set); ok && set.Jumps() && set.Over == 0 && (e.Cue == nil || e.Cue.Over.Count == 0) {
		return errors.New(`from is where an ease starts; add its length, such as over = "0.3s"`)
	}
	if e.Cue == nil {
		return complete(e.Action)
	}
	switch e.Action.(type) {
	case *Define, *Mark, *Signals, *Sync:
		return fmt.Errorf("%s takes only a step to say when it happens", e.Action.fields()[0].Name)
	}
	return cmp.Or(complete(e.Action), e.Cue.complete())
}

// Check refuses an action, made by a program, that a take could not hold.
func Check(action Action) error {
	for _, p := range action.fields() {
		for _, n := range p.Numbers() {
			if err := p.check(n); err != nil {
				return fmt.Errorf("%s %w", p.Name, err)
			}
		}
		if len(p.Choices) > 0 && !slices.Contains(p.Choices, strings.Trim(p.String(), `"`)) {
			return fmt.Errorf("%s must be %s, not %s", p.Name, msg.Or(p.Choices), msg.Clip(p.String()))
		}
	}
	return complete(action)
}

// complete checks that an action has the keys that it cannot do without.
func complete(action Action) error {
	switch a := action.(type) {
	case *Set:
		if a.To.Kind == toml.Bare && a.To.Text == "" {
			return errors.New("set needs a value: add to = …")
		}
	case *Paint:
		return a.complete(a.Pigment != Clear)
	case *Point:
		return a.complete(a.Gesture != Idle)
	case *Signals:
		return a.complete()
	case *Define:
		if a.Grid == nil {
			return errors.New("grid needs its data")
		}
	}
	return nil
}

func (s *Stroke) complete(needed bool) error {
	if len(s.From) == 0 {
		s.From = s.To
	}
	if needed && len(s.To) == 0 {
		return errors.New("a stroke needs a place: add to = [x, y]")
	}
	return nil
}
