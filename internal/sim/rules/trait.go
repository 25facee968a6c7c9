package rules

import (
	"math"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Trait is a whole number that varies from person to person. Its twin is in shaders/crowd/world.glsl.
type Trait struct {
	Shape uint32
	// Middle and Spread are of the binary logarithm, with 16 fractional bits, if the shape is logNormal.
	Middle, Spread int32
	Least          int32
}

const (
	even = iota
	normal
	logNormal
)

// widestBell is where a bell is cut off: 3.5 standard deviations, with 8 fractional bits.
const widestBell = 896

// newTrait takes a mean, a spread and a least value in the trait's own units.
func newTrait(d scene.Distribution, mean, spread, least float64) Trait {
	t := Trait{even, fixed.From(mean, 0), fixed.From(spread, 0), fixed.From(least, 0)}
	switch {
	case d == scene.Even || t.Spread == 0:
		t.Least = 0
	case d == scene.Normal:
		t.Shape = normal
	default:
		variance := log2(1 + float64(spread/mean*(spread/mean)))
		t.Shape, t.Middle = logNormal, log2(mean)-variance/2
		t.Spread = fixed.From(math.Sqrt(fixed.Float(variance, 16)/math.Ln2), 16)
	}
	return t
}

// log2 is the binary logarithm of a positive number, with 16 fractional bits.
func log2(x float64) int32 {
	fraction, exponent := math.Frexp(min(x, 1e12))
	return fixed.Log2(uint32(fixed.From(fraction, 30))) + (int32(max(exponent, -40)-14) << 16)
}

// Of is the value that a random number gives. The sum of twelve even bytes is within 0.3% of a normal distribution.
func (t Trait) Of(random uint32) int32 {
	if t.Shape == even {
		return max(t.Middle+fixed.Spread(random, t.Spread), t.Least)
	}
	bell := int32(-12 * 255 / 2)
	for range 3 {
		pairs := (random & 0xff00ff) + ((random >> 8) & 0xff00ff)
		bell, random = bell+int32((pairs&0xffff)+(pairs>>16)), fixed.Hash(random+1)
	}
	return t.at(max(-widestBell, min(bell, widestBell)))
}

// Most is the highest value.
func (t Trait) Most() int32 {
	if t.Shape == even {
		return t.Middle + t.Spread
	}
	return t.at(widestBell)
}

func (t Trait) at(bell int32) int32 {
	value := t.Middle + fixed.Round(bell*t.Spread, 8)
	if t.Shape == logNormal {
		log := max(-(2 << 16), min(value, 24<<16))
		doubled := (fixed.QuickExp2(log) << max((log>>16)-14, 0)) >> max(14-(log>>16), 0)
		value = int32((doubled + 1) >> 1)
	}
	return max(value, t.Least)
}
