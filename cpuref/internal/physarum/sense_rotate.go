package physarum

import (
	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/parallel"
	"github.com/throng/throng/internal/rules"
)

const batchSize = 128

// reading is what an agent's left, middle and right sensors read, and how it responds to the trail under it.
type reading struct {
	scent  [3]int32
	motion *rules.Motion
}

// senseRotate turns and moves every agent. It senses for a batch before it turns any,
// so that the processor waits for their cells all at once.
func (s *Slime) senseRotate(turn *rules.Turn) {
	s.eachRow(s.mixScents)
	clear(s.claims)
	parallel.Over(len(s.agents), grain, func(from, to int) {
		var batch [batchSize]reading
		for first := from; first < to; first += len(batch) {
			agents := s.agents[first:min(first+len(batch), to)]
			s.sense(agents, batch[:len(agents)])
			for i, a := range agents {
				id := uint32(first + i)
				a.heading += uint16(rotate(&s.Species[a.species], &batch[i], turn.Key, id))
				if a = s.advance(a, batch[i].motion.Speed, turn, id); s.Exclusive {
					s.claim(id, a, turn.Key)
				} else {
					agents[i] = a
				}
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

// cellAt is the cell under a sensor, at an offset from the agent.
func (s *Slime) cellAt(a point, dx, dy int32) int32 {
	const excess = rules.SensorFraction + fixed.UnitFraction - rules.Fraction
	return s.inside((a.y+dy>>excess)>>rules.Fraction, s.Height)*s.Width + s.inside((a.x+dx>>excess)>>rules.Fraction, s.Width)
}

// sense reads the sensors.
func (s *Slime) sense(agents []agent, readings []reading) {
	var sensors [batchSize][3]int32
	for i, a := range agents {
		m, cos, sin := s.motion(a), fixed.Cos(int32(a.heading)), fixed.Sin(int32(a.heading))
		plane := s.plane(a.species)
		readings[i].motion = m
		sensors[i][0] = plane + s.cellAt(a.point, cos*m.Along+sin*m.Across, sin*m.Along-cos*m.Across)
		sensors[i][1] = plane + s.cellAt(a.point, cos*m.Front, sin*m.Front)
		sensors[i][2] = plane + s.cellAt(a.point, cos*m.Along-sin*m.Across, sin*m.Along+cos*m.Across)
	}
	scents := s.spare
	for i, cells := range sensors[:len(agents)] {
		readings[i].scent = [3]int32{int32(scents[cells[0]]), int32(scents[cells[1]]), int32(scents[cells[2]])}
	}
}

// rotate returns the angle that the agent turns by. Left is negative.
func rotate(kind *rules.Slime, r *reading, key, id uint32) (angle int32) {
	left, front, right, full := r.scent[0], r.scent[1], r.scent[2], r.motion.TurnAngle
	angle = full
	if left > right {
		angle = -full
	}
	switch kind.Rule {
	case rules.Strongest:
		if left == right {
			angle = fixed.Spread(fixed.Random(key, id, rules.ForTurning), fixed.Abs(full))
		}
		if front >= max(left, right) {
			angle = 0
		}
	case rules.Jones:
		if left == right || front > max(left, right) {
			angle = 0
		}
		if front < min(left, right) {
			angle = full * (1 - 2*int32(fixed.Random(key, id, rules.ForTurning)>>31))
		}
	default:
		angle = 0
	}
	if kind.Jitter > 0 {
		angle += fixed.Spread(fixed.Random(key, id, rules.ForJitter), kind.Jitter)
	}
	return angle
}

// advance moves the agent, unless a wall blocks it. An agent that respawns or is poured jumps instead.
func (s *Slime) advance(a agent, speed int32, turn *rules.Turn, id uint32) agent {
	a.stopped = false
	to := a
	switch respawn := s.Species[a.species].Respawn; {
	case turn.Gesture == rules.Pour && fixed.Chance(fixed.Random(turn.Key, id, rules.ForPouring), rules.PourShare):
		x, y, heading := turn.Poured(id)
		to = s.confine(agent{point: point{x, y}, heading: uint16(heading), species: a.species})
	case respawn > 0 && fixed.Chance(fixed.Random(turn.Key, id, rules.ForRespawning), respawn):
		to = unpack(s.births[id*rules.SlimeWords:])
		to.species = a.species
	default:
		dx, dy := fixed.Cosine(int32(a.heading), speed), fixed.Sine(int32(a.heading), speed)
		to.x, to.y = a.x+dx, a.y+dy
		if uint32(to.x>>rules.Fraction) >= uint32(s.Width) || uint32(to.y>>rules.Fraction) >= uint32(s.Height) {
			if to = s.confine(to); s.Bounce {
				dx, dy = to.x-a.x, to.y-a.y
			}
		}
		if s.Terrain.Cells != nil && s.Terrain.Blocks(a.x, a.y, dx, dy, rules.Fraction) {
			return blocked(a, turn.Key, id)
		}
		return to
	}
	if s.Terrain.IsWall(to.x>>rules.Fraction, to.y>>rules.Fraction) {
		return blocked(a, turn.Key, id)
	}
	return to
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
	a.heading, a.stopped = uint16(fixed.Random(key, id, rules.ForBlocked)), true
	return a
}
