package scene

import (
	"fmt"
	"math"
	"strings"

	"github.com/throng/throng/internal/files/toml"
)

// Effect says how deep a change to a parameter goes.
type Effect int

// The effects, from the most common.
const (
	OnRules   Effect = iota // the next step behaves differently
	OnPicture               // the state is untouched
	OnLayout                // the state is rebuilt, so the value cannot be eased
)

// Param is one row of the parameter table, bound to its field in one scene: a handle on that field.
type Param struct {
	Key   string // in full, such as "species.2.speed"
	Name  string // the last part of Key
	Table string // the first part of Key, or "" above the first table
	Unit  string
	Help  string
	// Min and Max bound every number in the value.
	Min, Max float64
	// Low and High are the span of the panel's slider. They are equal where there is none.
	Low, High float64
	Choices   []string
	Effect    Effect
	InRegion  bool
	NamesFile bool
	// Inert means that the key has no effect in this scene, so the panel and mutations pass it over.
	Inert bool

	omitted   string // a value with which an event leaves the key out
	scaling   int    // the power of --scale by which the value grows
	value     value
	otherwise func() []float64
	afterSet  func() // drops what an event or a flag that sets this key overrides
}

// value is a typed field of a scene.
type value interface {
	parse(p *Param, from toml.Value) error
	format() string // as TOML
	reset()
}

// numeric is a value that can be eased and scaled.
type numeric interface {
	numbers() []float64
	setNumbers([]float64)
}

func (p Param) in(unit string) Param           { p.Unit = unit; return p }
func (p Param) help(text string) Param         { p.Help = text; return p }
func (p Param) slider(low, high float64) Param { p.Low, p.High = low, high; return p }
func (p Param) scales(power int) Param         { p.scaling = power; return p }
func (p Param) picture() Param                 { p.Effect = OnPicture; return p }
func (p Param) layout() Param                  { p.Effect = OnLayout; return p }
func (p Param) unless(value string) Param      { p.omitted = value; return p }
func (p Param) then(do func()) Param           { p.afterSet = do; return p }
func (p Param) when(acts bool) Param           { p.Inert = p.Inert || !acts; return p }

func inertUnless(act bool, params ...Param) []Param {
	for i := range params {
		params[i] = params[i].when(act)
	}
	return params
}

// String returns the value as TOML.
func (p Param) String() string { return p.value.format() }

// Numbers returns the numbers in the value: none for a word or a switch.
func (p Param) Numbers() []float64 {
	if v, ok := p.value.(numeric); ok {
		return v.numbers()
	}
	return nil
}

// InForce is Numbers or, for a key of a zone or a flow that has none, those that hold in their place.
func (p Param) InForce() []float64 {
	if numbers := p.Numbers(); len(numbers) > 0 || p.otherwise == nil {
		return numbers
	}
	return p.otherwise()
}

func (p Param) isUnset() bool {
	v, isOptional := p.value.(optionalValue)
	return isOptional && !v.at.set
}

// SetNumbers replaces what Numbers returned, keeping each within the range.
func (p Param) SetNumbers(numbers []float64) {
	if v, ok := p.value.(numeric); ok {
		for i, n := range numbers {
			numbers[i] = max(p.Min, min(p.Max, n))
		}
		v.setNumbers(numbers)
	}
}

// Value returns the value.
func (p Param) Value() toml.Value { return toml.ParseValue(p.String()) }

// Scales reports whether --scale changes the value.
func (p Param) Scales() bool { return p.scaling != 0 }

// IsWhole reports whether the value is an integer.
func (p Param) IsWhole() bool {
	_, whole := p.value.(integerValue)
	return whole
}

// Range describes the values that the key takes.
func (p Param) Range() string {
	if len(p.Choices) > 0 {
		return strings.Join(p.Choices, ", ")
	}
	if p.Min == p.Max {
		return ""
	}
	return toml.FormatNumber(p.Min) + " to " + toml.FormatNumber(p.Max)
}

func (p *Param) check(n float64) error {
	if math.IsNaN(n) || n < p.Min || n > p.Max {
		return fmt.Errorf("must be from %s, not %s", strings.TrimSpace(p.Range()+" "+p.Unit), toml.FormatNumber(n))
	}
	return nil
}
