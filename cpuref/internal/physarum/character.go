package physarum

import (
	"github.com/throng/throng/cpuref/internal/slime"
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

// respond reads the trail at the character's offset, and responds to it.
func (s *Sim) respond(id uint32, a agent, c *rules.Character, now *rules.Inputs) rules.Motion {
	felt := s.Cells[s.Plane(a.species)+s.cellAt(a.point, fixed.Cos(int32(a.heading))*c.Ahead, fixed.Sin(int32(a.heading))*c.Ahead+c.Down*fixed.Unit)]
	return slime.Respond(id, felt, c, now)
}
