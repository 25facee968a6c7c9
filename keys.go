package throng

import (
	"slices"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
)

// Preset is a built-in scene, which [Open] takes by its name.
type Preset struct{ Name, Summary string }

// Presets lists the built-in scenes.
func Presets() (presets []Preset) {
	for _, p := range scene.Presets() {
		presets = append(presets, Preset{Name: p.Name, Summary: p.Summary})
	}
	return presets
}

// Key describes one key of a scene.
type Key struct {
	// Name is the key in full, such as "species.2.speed".
	Name, Unit, Help string
	// Min and Max bound each number in the value. Both are zero if it has none.
	Min, Max float64
	// Choices, if there are any, are the only values that it takes.
	Choices []string
}

// Keys lists the keys that Get and Set take in this scene, in the order of a scene file.
func (s *Simulation) Keys() (keys []Key, err error) {
	err = s.do(func() error {
		for _, p := range s.run.Scene().Params() {
			keys = append(keys, Key{Name: p.Key, Unit: p.Unit, Help: p.Help, Min: p.Min, Max: p.Max, Choices: slices.Clone(p.Choices)})
		}
		return nil
	})
	return keys, err
}

// Get returns a key's present value, in the form that Set takes: "0.9", "abyss" or "[640, 360]". It also knows
// the key "model". A key without a number, such as "species.speed", has a value only while all species agree.
func (s *Simulation) Get(key string) (value string, err error) {
	err = s.do(func() (err error) {
		value, err = s.run.Scene().Get(key)
		return msg.Input(err)
	})
	return value, err
}

// Set changes a scene key from this step on. The value is TOML, or bare text. A PNG or checkpoint that is saved later remembers the change.
func (s *Simulation) Set(key, value string) error { return s.Ease(key, value, 0) }

// Ease is Set, but the key moves smoothly to its value over the next steps. A palette or a style dissolves.
// A key that rebuilds the state, such as the number of agents, changes at once.
func (s *Simulation) Ease(key, value string, steps int) error {
	if steps < 0 {
		return msg.Inputf("an ease takes 0 steps or more, not %d", steps)
	}
	return s.do(func() error {
		return s.run.Apply(&scene.Set{Key: key, To: toml.ParseValue(value), Over: int64(steps)})
	})
}
