package scene

import (
	"fmt"
	"strings"

	"github.com/throng/throng/internal/files/toml"
)

// untypedValue keeps a value as it was written, until the key that it is for is known.
type untypedValue struct{ at *toml.Value }

func (v untypedValue) reset()         { *v.at = toml.Value{} }
func (v untypedValue) format() string { return v.at.Source() }

func (v untypedValue) parse(_ *Param, from toml.Value) error {
	*v.at = from
	return nil
}

// overValue is a number of steps, or a time for the cue to turn into one.
type overValue struct {
	value
	time timeValue
}

func (v overValue) format() string {
	if v.time.at.Count > 0 {
		return v.time.format()
	}
	return v.value.format()
}

func (v overValue) parse(p *Param, from toml.Value) error {
	if _, err := from.Integer(); err == nil {
		return v.value.parse(p, from)
	}
	return v.time.parse(p, from)
}

// sceneValue is a morph's whole scene in a string. Typed by hand, it can be the name of a preset or a file.
type sceneValue struct{ of *Morph }

func (v sceneValue) reset() { v.of.Scene, v.of.File = nil, "" }

func (v sceneValue) format() string {
	if v.of.Scene == nil {
		return toml.Quote(v.of.File)
	}
	return toml.Quote(v.of.Scene.TOML())
}

func (v sceneValue) parse(p *Param, from toml.Value) error {
	switch hasKeys := strings.Contains(from.Text, "="); {
	case !hasKeys && strings.ContainsAny(from.Text, `./\`), strings.HasSuffix(strings.ToLower(from.Text), ".toml"):
		return path(p.Name, &v.of.File).value.parse(p, from)
	case !hasKeys:
		preset, err := Preset(from.Text)
		if err != nil {
			return fmt.Errorf("is unusable: %w", err)
		}
		v.of.Scene = preset.Scene
		return nil
	}
	inner := new(Script)
	if err := inner.read(strings.NewReader(from.Text), false); err != nil {
		return fmt.Errorf("is unusable: %s", err.Error()) // its line is not one of the file's
	}
	v.of.Scene = inner.Scene
	return nil
}

type gridValue struct{ field[*Grid] }

func (v gridValue) format() string { return `"` + (*v.at).pack() + `"` }

func (v gridValue) parse(_ *Param, from toml.Value) (err error) {
	*v.at, err = unpackGrid(from.Text)
	return err
}
