package physarum

import (
	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// What the rich rule adds to a move: inertia, flows, waves and the hold of a nest. Its twin is shaders/physarum/drift.glsl.

// coasted is the share of an old velocity that inertia keeps, and the rest of a new one. It rounds toward the new.
func coasted(old, wanted, inertia int32) int32 {
	kept := int32(fixed.MulHigh(uint32(fixed.Abs(old-wanted)), uint32(inertia)<<16))
	if old < wanted {
		return wanted - kept
	}
	return wanted + kept
}

// eddies sums a flow's ripples. Each slides at its own pace, so that the pattern changes and does not travel.
func eddies(flow *rules.Flow, a agent, now *rules.Inputs) (sum fixed.Vector) {
	for i, ripple := range flow.Ripples {
		pace := flow.Churn * (1 - 2*int32(i&1)) * int32(4+i)
		phase := (a.cell().x*ripple[0] + a.cell().y*ripple[1] + flow.Salt*int32(2*i+1) + ((int32(now.Tick) * pace) << 13)) >> 16
		sum = sum.Plus(fixed.Vector{X: fixed.Sine(phase, ripple[2]), Y: fixed.Sine(phase, ripple[3])})
	}
	return sum
}

// current is a flow at an agent, before its speed and direction are applied. Its usual length is a unit.
func (s *Sim) current(flow *rules.Flow, a agent, now *rules.Inputs) fixed.Vector {
	var outward fixed.Vector
	switch flow.Kind {
	case rules.Wind:
		return fixed.Vector{X: fixed.Unit}
	case rules.Noise:
		return eddies(flow, a, now)
	case rules.Vortex:
		outward = s.awayFrom(point{flow.Centre[0], flow.Centre[1]}, a)
	case rules.Contours:
		at := func(x, y int32) int32 {
			return s.levelOf(&flow.Area, point{a.cell().x + x*flow.Reach, a.cell().y + y*flow.Reach})
		}
		outward = fixed.Vector{X: at(-1, 0) - at(1, 0), Y: at(0, -1) - at(0, 1)}.Times(fixed.Unit / 16)
	}
	return fixed.Vector{X: -outward.Y, Y: outward.X}.Limited(fixed.Unit)
}

// carried is how far the flows and the waves take an agent.
func (s *Sim) carried(a agent, now *rules.Inputs) (sum fixed.Vector) {
	for i := range s.Flows {
		flow, level := &s.Flows[i], int32(255)
		if flow.Kind != rules.Contours {
			level = s.levelOf(&flow.Area, a.cell())
		}
		u, push := s.current(flow, a, now), flow.Push
		turned := fixed.Vector{X: u.X*push[0] - u.Y*push[1], Y: u.X*push[1] + u.Y*push[0]}.Round(fixed.UnitFraction)
		sum = sum.Plus(turned.Times(weightOf(&flow.Area, level, a.species)).Round(8))
	}
	for _, wave := range now.Waves {
		if wave.Push > 0 {
			outward := s.awayFrom(point{wave.X, wave.Y}, a)
			sum = sum.Plus(outward.Resized(max(wave.Push-(fixed.Abs(outward.Length()-wave.Reach)>>3), 0)))
		}
	}
	return sum
}

// heldBack reports whether its nest stops an agent.
func (s *Sim) heldBack(id uint32, from, to agent, kind *rules.Slime, now *rules.Inputs) bool {
	ground := s.Terrain.For(int(from.species))
	if kind.Hold == 0 || ground.Cells == nil {
		return false
	}
	return slime.Held(id, kind, uint32(ground.Level(terrain.Nest, s.cellOf(from))), uint32(ground.Level(terrain.Nest, s.cellOf(to))), now)
}

// richStep is the whole of the rich rule for one agent. One that does not arrive where it was going loses its velocity.
func (s *Sim) richStep(id uint32, a agent, velocity *point, now *rules.Inputs) agent {
	kind, c := s.Species[a.species], s.characterOf(a, now)
	kind.Rule, kind.Jitter = c.Rule, c.Jitter
	m := s.respond(id, a, &c, now)
	scents := s.scentsAt(a, s.sensors(a, &m))
	a.heading += uint16(rotate(id, &kind, &m, scents, now))
	if slime.Starves(&kind, max(scents.left, scents.front, scents.right)) {
		kind.Respawn = 1 << 31
	}
	wanted, drift := stride(a, &m), s.carried(a, now)
	*velocity = point{coasted(velocity.x, wanted.x, c.Inertia), coasted(velocity.y, wanted.y, c.Inertia)}
	move := point{velocity.x + drift.X, velocity.y + drift.Y}
	to := s.advance(id, a, &kind, move, now)
	arrived := !to.stopped && to.point == point{s.Inside(a.x+move.x, s.Width<<rules.Fraction), s.Inside(a.y+move.y, s.Height<<rules.Fraction)}
	if arrived && s.heldBack(id, a, to, &kind, now) {
		to, arrived = blocked(id, a, now), false
	}
	if !arrived {
		*velocity = point{}
	}
	return to
}
