package scene

import (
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
	for _, p := range e.Action.fields() {
		value := p.String()
		if (p.Name == "over" && value == "0") || (value == "[]" && p.Max > 0) {
			continue
		}
		line += ", " + p.Name + " = " + value
	}
	return line + " }\n"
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
	case "grid":
		return new(Define)
	case "hash":
		return new(Mark)
	}
	return nil
}

var errEventShape = errors.New(`an event is one line or one table, with a step and one of set, scene, paint, pointer, restart, grid or hash, ` +
	`such as fade = { step = 60, set = "trail.keep", to = 0.8 }`)

// parseEvent is the inverse of Text, given the keys of the event's table.
func parseEvent(entries []toml.Entry) (Event, error) {
	e := Event{Line: entries[0].Line}
	for i := 0; i < len(entries) && e.Action == nil; i++ {
		e.Action = newAction(entries[i].Name())
	}
	if e.Action == nil || !slices.ContainsFunc(entries, func(e toml.Entry) bool { return e.Name() == "step" }) {
		return e, entries[0].Errorf("%w", errEventShape)
	}
	if err := toml.Unique(entries); err != nil {
		return e, err
	}

	params := append(e.Action.fields(), integer("step", &e.Step, 0, 0, maxStep))
	names := make([]string, len(params))
	for i := range params {
		params[i].value.reset()
		names[i] = params[i].Name
	}
	for _, given := range entries {
		i := slices.Index(names, given.Name())
		if i < 0 {
			return e, given.Errorf("unknown key %q; this event takes %s", msg.Clip(given.Name()), msg.Or(names))
		}
		if err := params[i].value.parse(&params[i], given.Value); err != nil {
			return e, given.Errorf("%s %w", given.Name(), err)
		}
	}
	if err := complete(e.Action); err != nil {
		return e, entries[0].Errorf("%w", err)
	}
	return e, nil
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

// untypedValue keeps a value as it was written, until the key that it is for is known.
type untypedValue struct{ at *toml.Value }

func (v untypedValue) reset()         { *v.at = toml.Value{} }
func (v untypedValue) format() string { return v.at.Source() }

func (v untypedValue) parse(_ *Param, from toml.Value) error {
	*v.at = from
	return nil
}

// sceneValue is a whole scene in a string. Typed by hand, it can be a preset's name.
type sceneValue struct{ field[*Scene] }

func (v sceneValue) format() string { return toml.Quote((*v.at).TOML()) }

func (v sceneValue) parse(_ *Param, from toml.Value) error {
	if !strings.Contains(from.Text, "=") {
		preset, err := Preset(from.Text)
		if err != nil {
			return fmt.Errorf("is unusable: %w", err)
		}
		*v.at = preset.Scene
		return nil
	}
	inner := new(Script)
	if err := inner.read(strings.NewReader(from.Text), false); err != nil {
		return fmt.Errorf("is unusable: %s", err.Error()) // its line is not one of the file's
	}
	*v.at = inner.Scene
	return nil
}

type gridValue struct{ field[*Grid] }

func (v gridValue) format() string { return `"` + (*v.at).pack() + `"` }

func (v gridValue) parse(_ *Param, from toml.Value) (err error) {
	*v.at, err = unpackGrid(from.Text)
	return err
}
