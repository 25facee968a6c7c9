package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/mask"
	"github.com/throng/throng/internal/words"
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
	entries, err := parseTOML(line)
	if err != nil || len(entries) == 0 {
		return e, err
	}
	var verbs []string
	for i := range entries {
		_, entries[i].key, _ = strings.Cut(entries[i].key, ".")
	}
	has := func(name string) bool {
		return slices.ContainsFunc(entries, func(e entry) bool { return e.key == name })
	}
	for _, action := range []Action{&Set{}, &Morph{}, &Paint{}, &Point{}, &Restart{}, &Define{}, &Mark{}} {
		verb := action.fields()[0].Name
		if verbs = append(verbs, verb); has(verb) && e.Action == nil {
			e.Action = action
		}
	}
	if e.Action == nil || !has("step") {
		return e, fmt.Errorf(`an event is one line, with a step and one of %s, such as fade = { step = 60, set = "trail.keep", to = 0.8 }`, words.Or(verbs))
	}

	params := append(e.Action.fields(), integer("step", &e.Step, 0, 0, maxStep))
	var names []string
	for _, p := range params {
		p.value.reset()
		names = append(names, p.Name)
	}
	for _, given := range entries {
		i := slices.Index(names, given.key)
		if i < 0 {
			return e, fmt.Errorf("unknown key %q; this event takes %s", words.Clip(given.key), words.Or(names))
		}
		if err := params[i].value.parse(&params[i], given.value); err != nil {
			return e, fmt.Errorf("%s %w", given.key, err)
		}
	}
	return e, complete(e.Action)
}

// complete checks that an action has the keys that it cannot do without.
func complete(action Action) error {
	switch a := action.(type) {
	case *Set:
		if a.To == "" {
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

// sourceValue keeps a value as TOML, until the key that it is for is known.
type sourceValue struct{ field[string] }

func (v sourceValue) format() string { return parseLiteral(*v.at).source() }

func (v sourceValue) parse(_ *Param, from literal) error {
	*v.at = from.source()
	return nil
}

// sceneValue is a whole scene in a string. Typed by hand, it can be a preset's name.
type sceneValue struct{ field[*Scene] }

func (v sceneValue) format() string { return Quote((*v.at).TOML()) }

func (v sceneValue) parse(_ *Param, from literal) (err error) {
	if !strings.Contains(from.text, "=") {
		preset, err := Preset(from.text)
		if err != nil {
			return fmt.Errorf("is unusable: %w", err)
		}
		*v.at = preset.Scene
		return nil
	}
	if *v.at, err = decode([]byte(from.text)); err != nil {
		return fmt.Errorf("is unusable: %s", err.Error())
	}
	return nil
}

type gridValue struct{ field[*Grid] }

func (v gridValue) format() string { return `"` + (*v.at).Pack() + `"` }

func (v gridValue) parse(_ *Param, from literal) (err error) {
	*v.at, err = mask.Unpack(from.text)
	return err
}
