package physarum

import (
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// The rich rule's response to the trail, which depends on where an agent is. Its twin is shaders/physarum/character.glsl.

// blend moves a number toward another, by a weight out of 256.
func blend(own, toward, weight int32) int32 {
	if toward == rules.Unset {
		return own
	}
	return own + fixed.MulHighSigned((toward-own)<<2, weight<<22)
}

// blendInto blends each number of a character. A rule cannot be blended, so it changes half way.
func blendInto(c, toward *rules.Character, weight int32) {
	for i := range c.Base {
		c.Base[i], c.Gain[i], c.Power[i] = blend(c.Base[i], toward.Base[i], weight), blend(c.Gain[i], toward.Gain[i], weight), blend(c.Power[i], toward.Power[i], weight)
	}
	c.Saturation, c.Ahead, c.Down = blend(c.Saturation, toward.Saturation, weight), blend(c.Ahead, toward.Ahead, weight), blend(c.Down, toward.Down, weight)
	c.Inertia, c.Jitter, c.Rule = blend(c.Inertia, toward.Inertia, weight), blend(c.Jitter, toward.Jitter, weight), blend(c.Rule, toward.Rule, (weight+128)&256)
}

// brushWeight is full under the pointer's disc, and fades to nothing at twice its radius.
func (s *Sim) brushWeight(a agent, now *rules.Inputs) int32 {
	radius, distance := max(now.Radius>>6, 1), s.awayFrom(point{now.To.X, now.To.Y}, a).Length()>>6
	return (max(0, min(2*radius-distance, radius)) << 8) / radius
}

// characterOf is that of an agent's species, blended toward each zone that it is in, and then toward the brush.
func (s *Sim) characterOf(a agent, now *rules.Inputs) rules.Character {
	c := s.Characters[a.species]
	for i := range s.Zones {
		zone := &s.Zones[i]
		if weight := weightOf(&zone.Area, s.levelOf(&zone.Area, a.cell()), a.species); weight > 0 {
			blendInto(&c, &zone.Character, weight)
		}
	}
	if now.Gesture == rules.Carry {
		blendInto(&c, &s.Brush, s.brushWeight(a, now))
	}
	return c
}

// raised is t^power with 30 fractional bits, given −log2(t) and the power with 16.
func raised(depth, power int32) int32 {
	log := -int32(fixed.MulHigh(uint32(depth)<<7, uint32(power)<<9))
	return int32((fixed.QuickExp2(log) << 15) >> min(-(log>>16), 31))
}

// respond works out base + gain × t^power for each of the four responses, where t is the trail at the character's offset.
func (s *Sim) respond(a agent, c *rules.Character) rules.Motion {
	felt := s.trail[s.plane(a.species)+s.cellAt(a.point, fixed.Cos(int32(a.heading))*c.Ahead, fixed.Sin(int32(a.heading))*c.Ahead+c.Down*fixed.Unit)]
	values := c.Base
	if felt > 0 {
		depth := max(c.Saturation-fixed.QuickLog2(felt), 0)
		for i := range values {
			values[i] += fixed.MulHighSigned(c.Gain[i]<<2, raised(depth, c.Power[i]))
		}
	}
	const longest = (1 << 17) - 1 // as in the plain rule's table, which holds no gain over this one
	if c.Gain[3] <= 120<<rules.Fraction {
		values[3] = min(values[3], longest)
	}
	distance := max(0, min(values[0], longest))
	return rules.Motion{Front: distance, Along: fixed.Cosine(values[1], distance), Across: fixed.Sine(values[1], distance), TurnAngle: values[2], Speed: max(values[3], 0)}
}
