package scene

import (
	"slices"

	"github.com/throng/throng/internal/files/toml"
)

// Curve is a way from 0 to 1, for an ease or a modulator.
type Curve int

// The curves.
const (
	Smooth Curve = iota
	Linear
	In
	Out
	Steep
	Jump
)

var curveNames = []string{Smooth: "smooth", Linear: "linear", In: "in", Out: "out", Steep: "steep", Jump: "jump"}

// CurveFraction is the fractional bits of a place along a curve.
const CurveFraction = 16

// At returns the curve's height at a place along it. It is worked out in integers, so that it is the same everywhere.
func (c Curve) At(t int64) float64 {
	const one = 1 << CurveFraction
	switch c {
	case Smooth:
		t = t * t * (3*one - 2*t) / (one * one)
	case In:
		t = t * t / one
	case Out:
		t = one - (one-t)*(one-t)/one
	case Steep:
		t = t * t * t / (one * one) * t / one
	case Jump:
		t = min(2*t/one, 1) * one
	}
	return float64(t) / one
}

type curveValue struct{ field[Curve] }

func curve(name string, at *Curve, initial Curve) Param {
	return Param{Name: name, Choices: curveNames, value: curveValue{field[Curve]{at, initial}}}
}

func (v curveValue) format() string { return toml.Quote(curveNames[*v.at]) }

func (v curveValue) parse(_ *Param, from toml.Value) error {
	word, err := from.OneOf(curveNames)
	*v.at = Curve(max(slices.Index(curveNames, word), 0))
	return err
}
