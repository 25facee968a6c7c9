package rules

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Unset is a number of a zone's Character that leaves the agent's own as it is.
const Unset = math.MinInt32

// Character is a scene.Motion in integers, which an agent blends with those of the zones that it is in.
// Its twin is in shaders/slime/world.glsl.
type Character struct {
	// These are of the sensor distance, the sensor angle, the turn angle and the speed. A power has 16 fractional bits.
	Base, Gain, Power [4]int32
	Saturation        int32 // a fixed.QuickLog2
	Ahead, Down       int32 // with SensorFraction fractional bits
	Inertia           int32 // with 16
	Jitter, Rule      int32
	_                 [2]int32
}

func characterOf(m scene.Motion, t *scene.Trail) (c Character) {
	distance := func(v float64) int32 { return fixed.From(v, SensorFraction) }
	speed := func(v float64) int32 { return fixed.From(v, Fraction) }
	share := func(v float64) int32 { return fixed.From(v, 16) }
	logarithm := func(v float64) int32 {
		return fixed.QuickLog2(uint32(fixed.From(v, TrailFraction))) + (int32(t.FractionBits-TrailFraction) << 16)
	}
	of := func(value float64, convert func(float64) int32) int32 {
		if math.IsNaN(value) {
			return Unset
		}
		return convert(value)
	}
	for i, r := range m.Responses() {
		convert := [...]func(float64) int32{distance, fixed.Angle, fixed.Angle, speed}[i]
		c.Base[i], c.Gain[i], c.Power[i] = of(r.Base, convert), of(r.Gain, convert), of(r.Power, share)
	}
	c.Saturation, c.Ahead, c.Down = of(m.Saturation, logarithm), of(m.Ahead, distance), of(m.Down, distance)
	c.Inertia, c.Jitter = of(m.Inertia, share), of(m.Jitter, fixed.Angle)
	if c.Rule = int32(slices.Index(scene.Rules, m.Rule)); c.Rule < 0 {
		c.Rule = Unset
	}
	return c
}
