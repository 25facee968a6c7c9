package scene

import (
	"bytes"
	"math"
	"slices"
	"sync"

	"github.com/throng/throng/internal/files/toml"
)

// MaxZones is the most [[zone]]s in a scene.
const MaxZones = 8

// Blend is what a zone, or the brush, moves the species' motion toward: a preset's, with some keys of its own on top.
type Blend struct {
	Preset string
	Scale  float64 // of the preset's lengths
	keys   [motionKeys]optional
}

const (
	noPreset = "none"
	// unset is the value of a key that a blend leaves as it is.
	unset = "own"
	// motionKeys is the length of Motion.params.
	motionKeys = 17
)

// params lists the blend's keys. Its scene gives a slider or an ease somewhere to start from.
func (b *Blend) params(s *Scene, preset string) []Param {
	choose := choice("preset", &b.Preset, slimePresets()...).
		help("A slime preset, whose first species' motion holds here.")
	choose.value = choiceValue[string]{field[string]{&b.Preset, preset}}
	params := []Param{choose, number("preset_scale", &b.Scale, 1, 0, 1024).slider(0.25, 3).scales(1).
		help("Multiplies that preset's lengths.")}
	for i, p := range new(Motion).params() {
		p.Name, p.Help = "species."+p.Name, "The value of `species."+p.Name+"` here."
		p.value, p.otherwise = optionalValue{&b.keys[i]}, func() []float64 {
			toward := b.Motion()
			if numbers := toward.params()[i].Numbers(); !math.IsNaN(numbers[0]) {
				return numbers
			}
			return s.Species[0].Slime.params()[i].Numbers()
		}
		params = append(params, p)
	}
	return params
}

// Motion returns the values to blend toward. A number that the blend leaves alone is NaN, and such a rule is empty.
func (b *Blend) Motion() Motion {
	m, known := presetMotions()[b.Preset]
	for i, p := range m.params() {
		switch at := p.value.(numberValue).at; {
		case b.keys[i].set:
			*at = b.keys[i].value
		case !known:
			*at = math.NaN()
		case p.scaling > 0:
			*at = max(p.Min, min(*at*b.Scale, p.Max))
		}
	}
	return m
}

var slimePresets = sync.OnceValue(func() []string {
	names := []string{noPreset}
	for _, p := range presets {
		if bytes.Contains(p.source, []byte(`model = "physarum"`)) {
			names = append(names, p.Name)
		}
	}
	return slices.Clip(names)
})

// presetMotions has the motion of each slime preset. A released preset keeps its keys, so a stored scene need only name it.
var presetMotions func() map[string]Motion

func init() { // an initialiser could not refer to Preset, which leads back here
	presetMotions = sync.OnceValue(func() map[string]Motion {
		motions := map[string]Motion{}
		for _, name := range slimePresets()[1:] {
			if script, err := Preset(name); err == nil {
				motions[name] = script.Scene.Species[0].Slime.Motion
			}
		}
		return motions
	})
}

// optional is a number that need not be set.
type optional struct {
	value float64
	set   bool
}

type optionalValue struct{ at *optional }

func (v optionalValue) reset() { *v.at = optional{} }

func (v optionalValue) format() string {
	if !v.at.set {
		return toml.Quote(unset)
	}
	return toml.FormatNumber(v.at.value)
}

func (v optionalValue) numbers() []float64 {
	if !v.at.set {
		return nil
	}
	return []float64{v.at.value}
}

func (v optionalValue) setNumbers(n []float64) {
	if len(n) > 0 {
		*v.at = optional{n[0], true}
	}
}

func (v optionalValue) parse(p *Param, from toml.Value) (err error) {
	if _, other := from.OneOf([]string{unset}); other == nil {
		v.reset()
		return nil
	}
	v.at.set = true
	v.at.value, err = p.readNumber(from)
	return err
}
