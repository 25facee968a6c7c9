package physarum

import (
	"math"

	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/internal/rules"
	"github.com/throng/throng/internal/terrain"
)

// senseRotate turns and moves every agent, and has it deposit where it arrives.
func (s *Slime) senseRotate(turn *rules.Turn) {
	clear(s.claims)
	parallel.Over(len(s.agents), grain, func(from, to int) {
		for id := uint32(from); id < uint32(to); id++ {
			a := s.agents[id]
			motion := s.motion(a)
			a.heading += uint16(s.rotate(a, motion, turn.Key, id))
			a, moved := s.advance(a, motion.Speed, turn, id)
			if s.Exclusive {
				s.claim(id, a, moved, turn.Key)
			} else if s.agents[id] = a; moved {
				s.deposit(a)
			}
		}
	})
}

// motion looks up how the agent responds to its own species' trail under it.
func (s *Slime) motion(a agent) *rules.Motion {
	kind := &s.Species[a.species]
	if s.Responses == nil {
		return &kind.Motion
	}
	level := min(fixed.MulHigh(s.trail[s.plane(a.species)+s.cellOf(a)]<<2, kind.Sensitivity), rules.ResponseLevels-1)
	return &s.Responses[uint32(a.species)*rules.ResponseLevels+level]
}

// sense reads the sensor at an offset from the agent: the trails by their attraction, and the terrain.
func (s *Slime) sense(a agent, dx, dy int32) (scent int32) {
	const excess = rules.SensorFraction + fixed.UnitFraction - rules.Fraction
	kind := &s.Species[a.species]
	x := s.inside((a.x+dx>>excess)>>rules.Fraction, s.Width)
	y := s.inside((a.y+dy>>excess)>>rules.Fraction, s.Height)
	cell := y*s.Width + x
	for other, attraction := range kind.Attraction[:len(s.Species)] {
		scent += fixed.MulHighSigned(int32(s.trail[s.plane(uint16(other))+cell]<<4), attraction)
	}
	switch ground := s.Terrain; {
	case ground.Cells == nil:
		return scent
	case ground.IsWall(x, y):
		return -math.MaxInt32
	default:
		return scent + kind.Food*ground.Level(terrain.Food, cell) - kind.Light*ground.Level(terrain.Light, cell)
	}
}

// rotate returns the angle that the agent turns by. Left is negative.
func (s *Slime) rotate(a agent, m *rules.Motion, key, id uint32) (angle int32) {
	kind := &s.Species[a.species]
	if kind.Jitter > 0 {
		angle = fixed.Spread(fixed.Random(key, id, rules.ForJitter), kind.Jitter)
	}
	if kind.Rule == rules.Straight {
		return angle
	}
	cos, sin := fixed.Cos(int32(a.heading)), fixed.Sin(int32(a.heading))
	left := s.sense(a, cos*m.Along+sin*m.Across, sin*m.Along-cos*m.Across)
	front := s.sense(a, cos*m.Front, sin*m.Front)
	right := s.sense(a, cos*m.Along-sin*m.Across, sin*m.Along+cos*m.Across)
	jones := kind.Rule == rules.Jones
	switch {
	case front > max(left, right), !jones && front == max(left, right):
		return angle
	case jones && front < min(left, right):
		return angle + m.TurnAngle*(1-2*int32(fixed.Random(key, id, rules.ForTurning)>>31))
	case left > right:
		return angle - m.TurnAngle
	case right > left:
		return angle + m.TurnAngle
	case jones:
		return angle
	default:
		return angle + fixed.Spread(fixed.Random(key, id, rules.ForTurning), fixed.Abs(m.TurnAngle))
	}
}

// advance moves the agent, unless a wall blocks it. An agent that respawns or is poured jumps instead.
func (s *Slime) advance(a agent, speed int32, turn *rules.Turn, id uint32) (_ agent, moved bool) {
	to := a
	switch respawn := s.Species[a.species].Respawn; {
	case turn.Gesture == rules.Pour && fixed.Chance(fixed.Random(turn.Key, id, rules.ForPouring), rules.PourShare):
		x, y, heading := turn.Poured(id)
		to = s.confine(agent{x, y, uint16(heading), a.species})
	case respawn > 0 && fixed.Chance(fixed.Random(turn.Key, id, rules.ForRespawning), respawn):
		to = unpack(s.births[id*rules.SlimeWords:])
		to.species = a.species
	default:
		dx, dy := fixed.Cosine(int32(a.heading), speed), fixed.Sine(int32(a.heading), speed)
		to.x, to.y = a.x+dx, a.y+dy
		if to = s.confine(to); s.Bounce {
			dx, dy = to.x-a.x, to.y-a.y
		}
		if s.Terrain.Cells != nil && s.Terrain.Blocks(a.x, a.y, dx, dy, rules.Fraction) {
			return blocked(a, turn.Key, id), false
		}
		return to, true
	}
	if s.Terrain.IsWall(to.x>>rules.Fraction, to.y>>rules.Fraction) {
		return blocked(a, turn.Key, id), false
	}
	return to, true
}

// confine wraps an agent round the torus, or puts it in the middle of the edge cell and mirrors its heading.
func (s *Slime) confine(a agent) agent {
	const cell = 1 << rules.Fraction
	x, y := s.inside(a.x, s.Width<<rules.Fraction), s.inside(a.y, s.Height<<rules.Fraction)
	if s.Bounce && x != a.x {
		x, a.heading = x&-cell|cell/2, fixed.HalfTurn-a.heading
	}
	if s.Bounce && y != a.y {
		y, a.heading = y&-cell|cell/2, -a.heading
	}
	a.x, a.y = x, y
	return a
}

// blocked leaves an agent where it is, with a random heading.
func blocked(a agent, key, id uint32) agent {
	a.heading = uint16(fixed.Random(key, id, rules.ForBlocked))
	return a
}
