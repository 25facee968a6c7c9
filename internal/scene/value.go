package scene

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene/palette"
)

// field is a scene's field and its default.
type field[T comparable] struct {
	at      *T
	initial T
}

func (f field[T]) reset() { *f.at = f.initial }

type numberValue struct{ field[float64] }

func number(name string, at *float64, initial, low, high float64) Param {
	return Param{Name: name, Min: low, Max: high, value: numberValue{field[float64]{at, initial}}}
}

const degrees = "°"

func angle(name string, at *float64, initial, low, high float64) Param {
	return number(name, at, initial, low, high).in(degrees)
}

func (v numberValue) format() string         { return toml.FormatNumber(*v.at) }
func (v numberValue) numbers() []float64     { return []float64{*v.at} }
func (v numberValue) setNumbers(n []float64) { *v.at = n[0] }

func (v numberValue) parse(p *Param, from toml.Value) (err error) {
	*v.at, err = p.readNumber(from)
	return err
}

func (p *Param) readNumber(from toml.Value) (float64, error) {
	read := from.Number
	if p.Unit == degrees {
		read = from.Angle
	}
	n, err := read()
	if err != nil {
		return 0, err
	}
	return n, p.check(n)
}

type integerValue struct{ field[int64] }

func integer(name string, at *int64, initial int64, low, high float64) Param {
	return Param{Name: name, Min: low, Max: high, value: integerValue{field[int64]{at, initial}}}
}

func (v integerValue) format() string         { return msg.Digits(*v.at) }
func (v integerValue) numbers() []float64     { return []float64{float64(*v.at)} }
func (v integerValue) setNumbers(n []float64) { *v.at = int64(math.Round(n[0])) }

func (v integerValue) parse(p *Param, from toml.Value) (err error) {
	if *v.at, err = from.Integer(); err != nil {
		return err
	}
	return p.check(float64(*v.at))
}

type switchValue struct{ field[bool] }

func toggle(name string, at *bool, initial bool) Param {
	return Param{Name: name, Choices: []string{"false", "true"}, value: switchValue{field[bool]{at, initial}}}
}

func (v switchValue) format() string { return fmt.Sprint(*v.at) }

func (v switchValue) parse(p *Param, from toml.Value) error {
	word, err := from.OneOf(p.Choices)
	*v.at = word == "true"
	return err
}

type choiceValue[T ~string] struct{ field[T] }

// choice is a key that takes one of some words, of which the first is the default.
func choice[T ~string](name string, at *T, choices ...T) Param {
	p := Param{Name: name, value: choiceValue[T]{field[T]{at, choices[0]}}}
	for _, c := range choices {
		p.Choices = append(p.Choices, string(c))
	}
	return p
}

func (v choiceValue[T]) format() string { return toml.Quote(string(*v.at)) }

func (v choiceValue[T]) parse(p *Param, from toml.Value) error {
	word, err := from.OneOf(p.Choices)
	if err == nil {
		*v.at = T(word)
	}
	return err
}

type textValue struct {
	field[string]
	clean func(string) (string, error)
}

func text(name string, at *string) Param {
	return Param{Name: name, value: textValue{field[string]{at: at}, func(s string) (string, error) { return s, nil }}}
}

func path(name string, at *string) Param {
	return Param{Name: name, NamesFile: true, value: textValue{field[string]{at: at}, func(s string) (string, error) {
		if strings.ContainsAny(s, "\b\t\n\f\r\x1b") {
			return "", toml.ErrBackslash
		}
		return s, nil
	}}}
}

func colour(name string, at *string) Param {
	return Param{Name: name, value: textValue{field[string]{at: at}, func(s string) (string, error) {
		if s == "" {
			return "", nil
		}
		return palette.CleanHex(s)
	}}}
}

func (v textValue) format() string { return toml.Quote(*v.at) }

func (v textValue) parse(_ *Param, from toml.Value) (err error) {
	if from.Kind == toml.List {
		return fmt.Errorf("must be text in quotes, not %s", from)
	}
	*v.at, err = v.clean(from.Text)
	return err
}

// listValue is a list of numbers, or of pairs of them.
type listValue struct {
	at           *[]float64
	initial      []float64
	fewest, most int
	pairs        bool
}

// list is a key that takes from fewest to most numbers. It may be empty if its default is.
func list(name string, at *[]float64, fewest, most int, low, high float64, initial ...float64) Param {
	return Param{Name: name, Min: low, Max: high, value: listValue{at, initial, fewest, most, false}}
}

func points(name string, at *[]float64, low, high float64) Param {
	return Param{Name: name, Min: low, Max: high, value: listValue{at, nil, 2, 1 << 13, true}}
}

func (v listValue) reset()                 { *v.at = v.initial }
func (v listValue) numbers() []float64     { return slices.Clone(*v.at) }
func (v listValue) setNumbers(n []float64) { *v.at = n }

func (v listValue) format() string {
	if !v.pairs {
		return toml.FormatList(*v.at...)
	}
	var pairs []string
	for pair := range slices.Chunk(*v.at, 2) {
		pairs = append(pairs, toml.FormatList(pair...))
	}
	return "[" + strings.Join(pairs, ", ") + "]"
}

func (v listValue) parse(p *Param, from toml.Value) error {
	items := from.Split()
	if v.pairs {
		var flat []toml.Value
		for _, pair := range items {
			if len(pair.Items) != 2 {
				return fmt.Errorf("must be a list of points, such as [[0, 0], [10, 5]]; %s is not one", pair)
			}
			flat = append(flat, pair.Items...)
		}
		if items = flat; len(items) > v.most {
			return fmt.Errorf("must have at most %s points, not %s; share them among several regions", msg.Count(int64(v.most/2)), msg.Count(int64(len(items)/2)))
		}
	}
	if n := len(items); (n < v.fewest || n > v.most) && (n > 0 || v.initial != nil) {
		want := fmt.Sprintf("%d to %d", v.fewest, v.most)
		if v.fewest == v.most {
			want = fmt.Sprint(v.most)
		}
		if from.Kind == toml.Text && p.Name == "size" {
			return fmt.Errorf("must be %s numbers, as WxH or WxHxD, not %s", want, from)
		}
		return fmt.Errorf("must be a list of %s numbers, not %s", want, from)
	}
	var numbers []float64
	for _, item := range items {
		n, err := p.readNumber(item)
		if err != nil {
			return err
		}
		numbers = append(numbers, n)
	}
	*v.at = numbers
	return nil
}

type stopsValue struct{ at *[]string }

func stops(name string, at *[]string) Param { return Param{Name: name, value: stopsValue{at}} }

func (v stopsValue) reset() { *v.at = nil }

func (v stopsValue) format() string {
	quoted := make([]string, len(*v.at))
	for i, stop := range *v.at {
		quoted[i] = toml.Quote(stop)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func (v stopsValue) parse(_ *Param, from toml.Value) error {
	items := from.Split()
	if len(items) == 1 || len(items) > 64 {
		return fmt.Errorf(`must be a list of 2 to 64 colours, such as ["#000814", "#ffd27a"], not %s`, from)
	}
	*v.at = nil
	for _, item := range items {
		stop, err := palette.CleanHex(item.Text)
		if err != nil {
			return err
		}
		*v.at = append(*v.at, stop)
	}
	return nil
}
