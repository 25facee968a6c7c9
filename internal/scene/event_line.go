package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

// Line writes the event as one line of the [events] table.
func (e Event) Line(label int) string {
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

// parseEvent is the inverse of Line. A line with no keys gives an event with no action.
func parseEvent(line []byte) (Event, error) {
	var e Event
	entries, err := toml.Parse(line)
	if err != nil || len(entries) == 0 {
		return e, err
	}
	var verbs []string
	for i := range entries {
		_, entries[i].Key, _ = strings.Cut(entries[i].Key, ".")
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e toml.Entry) bool { return e.Key == name })
	}
	for _, action := range []Action{&Set{}, &Morph{}, &Paint{}, &Point{}, &Restart{}, &Define{}, &Mark{}} {
		verb := action.fields()[0].Name
		if verbs = append(verbs, verb); has(verb) && e.Action == nil {
			e.Action = action
		}
	}
	if e.Action == nil || !has("step") {
		return e, fmt.Errorf(`an event is one line, with a step and one of %s, such as fade = { step = 60, set = "trail.keep", to = 0.8 }`, msg.Or(verbs))
	}

	params := append(e.Action.fields(), integer("step", &e.Step, 0, 0, maxStep))
	var names []string
	for _, p := range params {
		p.value.reset()
		names = append(names, p.Name)
	}
	for _, given := range entries {
		i := slices.Index(names, given.Key)
		if i < 0 {
			return e, fmt.Errorf("unknown key %q; this event takes %s", msg.Clip(given.Key), msg.Or(names))
		}
		if err := params[i].value.parse(&params[i], given.Value); err != nil {
			return e, fmt.Errorf("%s %w", given.Key, err)
		}
	}
	return e, complete(e.Action)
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

func (v sceneValue) parse(_ *Param, from toml.Value) (err error) {
	if !strings.Contains(from.Text, "=") {
		preset, err := Preset(from.Text)
		if err != nil {
			return fmt.Errorf("is unusable: %w", err)
		}
		*v.at = preset.Scene
		return nil
	}
	if *v.at, err = decode([]byte(from.Text)); err != nil {
		return fmt.Errorf("is unusable: %s", err.Error())
	}
	return nil
}

type gridValue struct{ field[*Grid] }

func (v gridValue) format() string { return `"` + (*v.at).pack() + `"` }

func (v gridValue) parse(_ *Param, from toml.Value) (err error) {
	*v.at, err = unpackGrid(from.Text)
	return err
}
