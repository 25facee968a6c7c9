package volume

import (
	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// The rule of slime in 3D: how an agent senses, turns and moves. Its twin is shaders/volume/rule.glsl.

type vector = fixed.Vector

// pair is two units, at right angles to each other and to a heading.
type pair struct{ first, second vector }

// mixed is a × cos + b × sin of an angle.
func mixed(a, b vector, angle int32) vector {
	return a.Times(fixed.Cos(angle)).Plus(b.Times(fixed.Sin(angle))).Round(fixed.UnitFraction)
}

// beside returns a pair that is turned by an azimuth round a heading. A random azimuth leaves no trace of
// the axes from which the pair is built, by the method of Duff and others (2017).
func beside(h vector, azimuth int32) pair {
	const bits = fixed.UnitFraction
	sign, inverse := (h.Z>>31)|1, (1<<(2*bits))/(fixed.Unit+fixed.Abs(h.Z))
	x, y := fixed.Round(h.X*inverse, bits), fixed.Round(h.Y*inverse, bits)
	a := vector{X: fixed.Unit - fixed.Round(x*h.X, bits), Y: -fixed.Round(x*h.Y, bits), Z: -sign * h.X}
	b := vector{X: a.Y, Y: fixed.Unit - fixed.Round(y*h.Y, bits), Z: -sign * h.Y}
	return pair{mixed(a, b, azimuth), mixed(a, b, azimuth+fixed.QuarterTurn)}
}

// turned turns a heading toward a side. One step of Newton's method keeps it a unit.
func turned(heading, side vector, angle int32) vector {
	h := mixed(heading, side, angle)
	return h.Times(fixed.Round((3<<(2*fixed.UnitFraction))-h.Dot(h), fixed.UnitFraction)).Round(fixed.UnitFraction + 1)
}

// cellAt is the cell at an offset from an agent. The offset is a sensor's distance times a unit.
func (s *Sim) cellAt(a *agent, offset vector) int32 {
	const extraBits = rules.SensorFraction + fixed.UnitFraction - rules.Fraction
	return s.indexOf(a.Place.Plus(offset.Floor(extraBits)).Floor(rules.Fraction))
}

// steer reads one sensor ahead and a ring of four round it, or one of that ring if the agent samples.
// It returns the new heading, and the best scent.
func (s *Sim) steer(id uint32, a *agent, kind *rules.Slime, m *rules.Motion, now *rules.Inputs) (vector, int32) {
	smell := func(offset vector) int32 { return int32(s.Scents[s.Plane(uint8(a.Species))+s.cellAt(a, offset)]) }
	ring, along := beside(a.Heading, int32(fixed.Random(now.Key, id, rules.ForTurning))), a.Heading.Times(m.Along)
	front, side := smell(a.Heading.Times(m.Front)), ring.first
	best := smell(along.Plus(side.Times(m.Across)))
	worst, turns := best, kind.Rule == rules.Sampling && slime.Prefers(id, kind, front, best, now)
	if kind.Rule != rules.Sampling {
		for _, other := range [...]vector{ring.first.Times(-1), ring.second, ring.second.Times(-1)} {
			scent := smell(along.Plus(other.Times(m.Across)))
			if worst = min(worst, scent); scent > best {
				best, side = scent, other
			}
		}
		turns = kind.Rule != rules.Straight && best > front
	}
	if kind.Rule == rules.Jones && front < worst {
		side = ring.first
	}
	heading := a.Heading
	if turns {
		heading = turned(heading, side, m.TurnAngle)
	}
	if kind.Jitter > 0 {
		dice := fixed.Random(now.Key, id, rules.ForJitter)
		heading = turned(heading, beside(heading, int32(dice)).first, fixed.Spread(dice, kind.Jitter))
	}
	return heading, max(front, best)
}

// stride is a heading at any length.
func stride(heading vector, length int32) vector {
	return heading.Times(length >> fixed.UnitFraction).Plus(heading.Times(length & (fixed.Unit - 1)).Round(fixed.UnitFraction))
}

// poured puts an agent anywhere in the ball under the pointer, facing out. The largest of three even numbers is spread evenly over a ball.
func poured(id uint32, a agent, now *rules.Inputs) agent {
	dice := fixed.Random(now.Key, id, rules.ForPlace)
	a.Heading = fixed.AnyWay(fixed.Random(now.Key, id, rules.ForSpread))
	a.Place = now.To.Plus(stride(a.Heading, int32(fixed.MulHigh(max(dice, fixed.Hash(dice), fixed.Hash(^dice)), uint32(now.Radius)))))
	return a
}

// confine wraps an agent round the torus, or puts it in the middle of the edge cell and mirrors its heading.
func (s *Sim) confine(a agent) agent {
	const cell = 1 << rules.Fraction
	for axis, side := range [...]int32{s.Width, s.Height, s.Depth} {
		at := a.Place.Axis(axis)
		inside := s.Inside(*at, side*cell)
		if s.Bounce && inside != *at {
			inside, *a.Heading.Axis(axis) = (inside&^(cell-1))+cell/2, -*a.Heading.Axis(axis)
		}
		*at = inside
	}
	return a
}

// blocks reports whether a move meets a wall. It takes no diagonal past a wall's edge or corner. An agent that is in a wall is free to leave.
func (s *Sim) blocks(place, move vector) bool {
	from, halvings := place.Floor(rules.Fraction), halvingsOf(move)
	if s.isWall(from) {
		return false
	}
	for part := int32(1); part <= 1<<halvings; part++ {
		to := place.Plus(move.Times(part).Floor(halvings)).Floor(rules.Fraction)
		for corner := int32(1); corner < 8; corner++ {
			way := to.Minus(from)
			if s.isWall(from.Plus(vector{X: way.X * (corner & 1), Y: way.Y * ((corner >> 1) & 1), Z: way.Z * (corner >> 2)})) {
				return true
			}
		}
		from = to
	}
	return false
}

// advance moves the agent, unless a wall or its nest stops it, and it then faces a random way. One that respawns, or that the pointer pours, jumps instead.
// A jump passes over walls, as does a leap of 128 cells or more.
func (s *Sim) advance(id uint32, a agent, kind *rules.Slime, move vector, reborn bool, now *rules.Inputs) agent {
	to, walks := a, false
	switch {
	case now.Pours(id):
		to = poured(id, a, now)
	case reborn:
		to.Spore = rules.ReadSpore(s.Births[slime.Birthplace(id, kind, now)*rules.SporeWords:])
		to.Species = a.Species
	default:
		to.Place, walks = a.Place.Plus(move), true
	}
	leaps := move.Peak() >= 128<<rules.Fraction
	if to = s.confine(to); s.Bounce {
		move = to.Place.Minus(a.Place)
	}
	stopped := s.isWall(to.Place.Floor(rules.Fraction))
	if walks && !leaps {
		stopped = s.Terrain.Has(terrain.Wall) && s.blocks(a.Place, move)
	}
	if stopped || walks && kind.Hold > 0 && slime.Held(id, kind, s.nestUnder(&a), s.nestUnder(&to), now) {
		a.Heading, a.stopped = fixed.AnyWay(fixed.Random(now.Key, id, rules.ForBlocked)), true
		return a
	}
	return to
}

// stepped is the whole rule for one agent.
func (s *Sim) stepped(id uint32, a agent, now *rules.Inputs) agent {
	kind, c := &s.Species[a.Species], &s.Characters[a.Species]
	felt := s.Cells[s.Plane(uint8(a.Species))+s.cellAt(&a, a.Heading.Times(c.Ahead).Plus(vector{Y: c.Down * fixed.Unit}))]
	m := slime.Respond(id, felt, c, now)
	heading, best := s.steer(id, &a, kind, &m, now)
	a.Heading, a.stopped = heading, false
	return s.advance(id, a, kind, stride(heading, m.Speed), slime.Starves(kind, best) || slime.Respawns(id, kind, now), now)
}
