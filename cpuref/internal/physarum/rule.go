package physarum

import (
	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// The rule of the slime mould: how an agent senses, turns and moves. Its twin is shaders/physarum/rule.glsl.

// trio has a number for each of an agent's three sensors: the cell under it, or the scent there.
type trio struct{ left, front, right int32 }

// cellAt is the cell at an offset from an agent. The offset is a sensor's distance times
// a unit vector, so it has more fractional bits than a position does.
func (s *Sim) cellAt(a point, dx, dy int32) int32 {
	const extraBits = rules.SensorFraction + fixed.UnitFraction - rules.Fraction
	x, y := (a.x+(dx>>extraBits))>>rules.Fraction, (a.y+(dy>>extraBits))>>rules.Fraction
	return s.Inside(y, s.Height)*s.Width + s.Inside(x, s.Width)
}

// sensors places one sensor straight ahead, and one to each side.
func (s *Sim) sensors(a agent, m *rules.Motion) trio {
	cos, sin := fixed.Cos(int32(a.heading)), fixed.Sin(int32(a.heading))
	return trio{
		left:  s.cellAt(a.point, cos*m.Along+sin*m.Across, sin*m.Along-cos*m.Across),
		front: s.cellAt(a.point, cos*m.Front, sin*m.Front),
		right: s.cellAt(a.point, cos*m.Along-sin*m.Across, sin*m.Along+cos*m.Across),
	}
}

// scentsAt reads the three sensors.
func (s *Sim) scentsAt(a agent, at trio) trio {
	scents := s.Scents[s.Plane(a.species):]
	return trio{int32(scents[at.left]), int32(scents[at.front]), int32(scents[at.right])}
}

// rotate returns the angle that the agent turns by. Left is negative.
func rotate(id uint32, kind *rules.Slime, m *rules.Motion, s trio, now *rules.Inputs) int32 {
	angle := m.TurnAngle
	if s.left > s.right {
		angle = -m.TurnAngle
	}
	switch kind.Rule {
	case rules.Strongest:
		if s.left == s.right {
			angle = fixed.Spread(fixed.Random(now.Key, id, rules.ForTurning), fixed.Abs(m.TurnAngle))
		}
		if s.front >= max(s.left, s.right) {
			angle = 0
		}
	case rules.Jones:
		if s.left == s.right || s.front > max(s.left, s.right) {
			angle = 0
		}
		if s.front < min(s.left, s.right) {
			angle = m.TurnAngle * (1 - 2*int32(fixed.Random(now.Key, id, rules.ForTurning)>>31))
		}
	case rules.Sampling:
		side := s.right
		if angle = m.TurnAngle; fixed.Random(now.Key, id, rules.ForTurning)>>31 != 0 {
			side, angle = s.left, -m.TurnAngle
		}
		angle *= rules.Flag(slime.Prefers(id, kind, s.front, side, now))
	default:
		angle = 0
	}
	if kind.Jitter > 0 {
		angle += fixed.Spread(fixed.Random(now.Key, id, rules.ForJitter), kind.Jitter)
	}
	return angle
}

// confine wraps an agent round the torus, or puts it in the middle of the edge cell and mirrors its heading.
func (s *Sim) confine(a agent) agent {
	const cell = 1 << rules.Fraction
	middle := func(at int32) int32 { return (at &^ (cell - 1)) + cell/2 } // of its cell
	x, y := s.Inside(a.x, s.Width<<rules.Fraction), s.Inside(a.y, s.Height<<rules.Fraction)
	if s.Bounce && x != a.x {
		x, a.heading = middle(x), fixed.HalfTurn-a.heading
	}
	if s.Bounce && y != a.y {
		y, a.heading = middle(y), -a.heading
	}
	a.x, a.y = x, y
	return a
}

// advance moves the agent, unless a wall blocks it. One that respawns, or that the pointer pours onto its stroke, jumps instead.
// A jump passes over walls, as does a leap of 128 cells or more.
func (s *Sim) advance(id uint32, a agent, kind *rules.Slime, move point, now *rules.Inputs) agent {
	to := agent{point: a.point, heading: a.heading, species: a.species}
	dx, dy := move.x, move.y
	jumps := true
	switch {
	case now.Pours(id):
		x, y, heading := now.Poured(id)
		to.point, to.heading = point{x, y}, uint16(heading)
	case slime.Respawns(id, kind, now):
		birth := unpack(s.Births[slime.Birthplace(id, kind, now)*rules.SlimeWords:])
		to.point, to.heading = birth.point, birth.heading
	default:
		to.point, jumps = point{a.x + dx, a.y + dy}, max(fixed.Abs(dx), fixed.Abs(dy)) >= 128<<rules.Fraction
	}
	if !s.holds(to.point) {
		to = s.confine(to)
	}
	if s.Bounce {
		dx, dy = to.x-a.x, to.y-a.y
	}
	if s.Terrain.Cells == nil {
		return to
	}
	walled := s.Terrain.IsWall(to.x>>rules.Fraction, to.y>>rules.Fraction)
	if !jumps {
		walled = s.Terrain.Blocks(a.x, a.y, dx, dy, rules.Fraction)
	}
	if walled {
		return blocked(id, a, now)
	}
	return to
}
