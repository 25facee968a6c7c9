package scene

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
)

// MaxModulators is the most [[modulate]] tables in a scene.
const MaxModulators = 256

const modulateTable = "modulate"

// Modulator drives a key from a source. The key keeps its own value, and only the scene that is played has the driven one.
type Modulator struct {
	Key, Source string
	// Range is the key's numbers at the source's least, and then those at its most.
	Range           []float64
	Curve           Curve
	Attack, Release Time
	Period          Time
	Phase, Amount   float64
}

func (m *Modulator) params() []Param {
	return []Param{
		{Name: "key", value: textValue{field[string]{at: &m.Key}, func(key string) (string, error) { return cleanKey(key), nil }},
			Help: "The key to drive, such as `species.speed`: any number or list that can be eased."},
		source("source", &m.Source).
			help("What drives it: an oscillator such as `sine` or `noise`, or a signal such as `audio.bass`, `midi.cc.74` or `osc./fader1`."),
		{Name: "range", Min: -maxTime, Max: maxTime, value: rangeValue{listValue{at: &m.Range}},
			Help: "The key's value at the source's least and most: two numbers, or two lists. Empty is the span of its slider."},
		number("amount", &m.Amount, 1, 0, 1).slider(0, 1).
			help("How far the key follows. At 0 it keeps its own value."),
		curve("curve", &m.Curve, Linear).
			help("The way through the range. `in` and `steep` start slowly, and `out` ends slowly."),
		length("attack", &m.Attack, Time{}).
			help(`How long it takes to follow a rise, such as "20ms".`),
		length("release", &m.Release, Time{}).
			help("How long it takes to follow a fall."),
		length("period", &m.Period, Time{4, Beats}).
			help("An oscillator's cycle, in seconds or beats."),
		number("phase", &m.Phase, 0, -1000, 1000).
			help("The cycles that an oscillator is ahead by."),
	}
}

// DrivesModulator reports whether its key is one of another modulator's.
func (m *Modulator) DrivesModulator() bool { return strings.HasPrefix(m.Key, modulateTable+".") }

// Ends returns a parameter's number at the source's least and most.
func (m *Modulator) Ends(p *Param, index int) (least, most float64) {
	half := len(m.Range) / 2
	if half == 0 {
		return p.Low, p.High
	}
	return m.Range[index%half], m.Range[half+index%half]
}

// keyError is a mistake that a file can trace to the line of a key, or else of its table.
type keyError struct {
	table, name string
	error
}

func (e keyError) Error() string { return e.table + "." + e.name + " " + e.error.Error() }

func (s *Scene) checkModulators() error {
	if len(s.Modulators) == 0 {
		return nil
	}
	params := s.Params()
	for i := range s.Modulators {
		if name, err := s.Modulators[i].check(s, params); err != nil {
			return keyError{fmt.Sprint(modulateTable, ".", i+1), name, err}
		}
	}
	return nil
}

// check returns what is wrong, and with which of the modulator's keys.
func (m *Modulator) check(s *Scene, params []Param) (name string, err error) {
	switch {
	case m.Key == "":
		return "key", errors.New(`is missing; name what it drives, such as key = "look.exposure"`)
	case m.Source == "":
		return "source", errors.New(`is missing; name what drives it, such as source = "sine" or "audio.bass"`)
	case m.Period.Count == 0:
		return "period", errors.New("must be more than 0")
	}
	found := false
	for i := range params {
		if p := &params[i]; p.IsNamedBy(m.Key) {
			if name, err := m.suits(s, p); err != nil {
				return name, err
			}
			found = true
		}
	}
	if !found {
		_, err := s.Find(m.Key)
		return "key", fmt.Errorf("is unusable: %w", err)
	}
	return "", nil
}

func (m *Modulator) suits(s *Scene, p *Param) (name string, err error) {
	_, isNumeric := p.value.(numeric)
	numbers, half := len(p.InForce()), len(m.Range)/2
	switch {
	case !isNumeric:
		return "key", fmt.Errorf(`names %s, which is not a number; have a source set it, as in { on = "audio.beat", set = %[1]q, to = … } under [events]`, m.Key)
	case p.Effect == OnLayout:
		return "key", fmt.Errorf("names %s, which rebuilds the run when it changes; choose another", m.Key)
	case p.Table == modulateTable && p.Name == "phase":
		return "key", errors.New("can name only the amount or the range of another modulator")
	case half == 0 && p.Low == p.High:
		return "range", fmt.Errorf("is missing, and %s has no slider to take one from; add range = [least, most]", m.Key)
	case numbers == 0: // a place or a size that is left to the world
		numbers = max(len(s.World.Size), 2)
		fallthrough
	case half > 1:
		if half != numbers {
			return "range", fmt.Errorf("must have %d numbers at each end, as %s has, in the form [[…], […]]", numbers, m.Key)
		}
	}
	for _, n := range m.Range {
		if err := p.check(n); err != nil {
			return "range", fmt.Errorf("is for %s, which %w", m.Key, err)
		}
	}
	return "", nil
}

// scaleModulators multiplies each range as Scale does its key.
func (s *Scene) scaleModulators(factor float64) {
	for i := range s.Modulators {
		m := &s.Modulators[i]
		if found, err := s.Find(m.Key); err == nil && found[0].scaling > 0 {
			p := found[0]
			if m.Range = slices.Clone(m.Range); len(m.Range) == 0 {
				m.Range = []float64{p.Low, p.High}
			}
			for j := range m.Range {
				for range p.scaling {
					m.Range[j] = max(p.Min, min(m.Range[j]*factor, p.Max))
				}
			}
		}
	}
}

// rangeValue is two numbers, or two lists of them.
type rangeValue struct{ listValue }

func (v rangeValue) format() string {
	if half := len(*v.at) / 2; half > 1 {
		return "[" + toml.FormatList((*v.at)[:half]...) + ", " + toml.FormatList((*v.at)[half:]...) + "]"
	}
	return v.listValue.format()
}

func (v rangeValue) parse(p *Param, from toml.Value) error {
	items := from.Split()
	if len(items) != 0 && (len(items) != 2 || len(leaves(items[0])) != len(leaves(items[1]))) {
		return fmt.Errorf("must be the least and the most, such as [0.2, 2], or [[0, 0], [90, 40]] for a list; not %s", from)
	}
	flat := toml.Value{Kind: toml.List, Items: leaves(toml.Value{Kind: toml.List, Items: items})}
	return listValue{at: v.at, most: len(flat.Items)}.parse(p, flat)
}

// leaves returns the values in a list and in all lists within it.
func leaves(v toml.Value) (all []toml.Value) {
	if v.Kind != toml.List {
		return []toml.Value{v}
	}
	for _, item := range v.Items {
		all = append(all, leaves(item)...)
	}
	return all
}
