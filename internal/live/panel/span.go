package panel

import (
	"math"
	"strconv"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
)

// ValueAt is the value of a key whose slider is some way along, from 0 to 1. A key that has no slider spans its whole range.
func ValueAt(p scene.Param, along float64) float64 {
	value := spanOf(p).value(max(0, min(along, 1)))
	if p.IsWhole() {
		return math.Round(value)
	}
	return max(p.Min, min(Rounded(value), p.Max))
}

// Along is the inverse of ValueAt.
func Along(p scene.Param, value float64) float64 { return spanOf(p).along(value) }

// SetNumber returns the event that gives one of a key's numbers a value, and leaves any others. The index counts from 0.
func SetNumber(p scene.Param, index int, value float64) *scene.Set {
	if !strings.HasPrefix(p.String(), "[") {
		return &scene.Set{Key: p.Key, To: toml.Number(value)}
	}
	numbers := p.InForce()
	numbers[index] = value
	return &scene.Set{Key: p.Key, To: toml.Numbers(numbers...)}
}

// Rounded keeps three significant digits, so that a saved scene is tidy.
func Rounded(value float64) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 3, 64), 64)
	return value
}

// span maps a slider's travel onto values. A curved one is stretched near its low end or, if that is below zero, near its middle.
type span struct {
	low, high float64
	curved    bool
}

func spanOf(p scene.Param) span {
	if p.Low == p.High {
		return span{low: p.Min, high: p.Max}
	}
	// A span that starts near zero is stretched at that end, where a small change matters most.
	nearZero := p.Low >= 0 && p.Low < p.High/20 && p.High != 1 && !p.IsWhole()
	return span{p.Low, p.High, nearZero || strings.HasSuffix(p.Name, "_gain")}
}

func (r span) value(along float64) float64 {
	switch {
	case r.low < 0 && math.Abs(along-r.along(0)) <= 0.01:
		return 0 // a detent
	case r.curved && r.low < 0:
		off := along - 0.5
		along = 0.5 + 4*off*off*off
	case r.curved:
		along *= along
	}
	return r.low + along*(r.high-r.low)
}

func (r span) along(value float64) float64 {
	share := max(0, min(1, (value-r.low)/(r.high-r.low)))
	if r.curved && r.low < 0 {
		return 0.5 + math.Cbrt((share-0.5)/4)
	}
	if r.curved {
		return math.Sqrt(share)
	}
	return share
}
