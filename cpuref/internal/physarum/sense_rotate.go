package physarum

import (
	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

const batchSize = 128

// senseRotate runs the rule for every agent. Each species' scent is mixed once for all cells.
// A batch of agents then senses before any of them turns, so that the processor waits for their cells all at once.
func (s *Sim) senseRotate(now *rules.Inputs) {
	s.MixScents()
	clear(s.claims)
	if !s.Coasts {
		s.velocities = nil
	} else if s.velocities == nil {
		s.velocities = make([]point, len(s.agents))
	}
	step := s.stepBatch
	if s.IsRich(now) {
		step = s.stepRichly
	}
	host.Parallel(len(s.agents), slime.Grain, func(from, to int) {
		for first := from; first < to; first += batchSize {
			step(first, s.agents[first:min(first+batchSize, to)], now)
		}
	})
}

// stepBatch calls the plain rule's functions in order.
func (s *Sim) stepBatch(first int, agents []agent, now *rules.Inputs) {
	var (
		motions [batchSize]*rules.Motion
		read    [batchSize]trio
	)
	for i, a := range agents {
		motions[i] = s.motion(a, &s.Species[a.species])
	}
	for i, a := range agents {
		read[i] = s.sensors(a, motions[i])
	}
	for i, a := range agents {
		read[i] = s.scentsAt(a, read[i])
	}
	for i, a := range agents {
		id, kind := s.ids[first+i], &s.Species[a.species]
		a.heading += uint16(rotate(id, kind, motions[i], read[i], now))
		if a = s.advance(id, a, kind, stride(a, motions[i]), now); s.Exclusive {
			s.claim(first+i, a, now)
		} else {
			agents[i] = a
		}
	}
}

// stride is an agent's speed along its heading.
func stride(a agent, m *rules.Motion) point {
	return point{fixed.Cosine(int32(a.heading), m.Speed), fixed.Sine(int32(a.heading), m.Speed)}
}

// stepRichly is stepBatch for the rich rule.
func (s *Sim) stepRichly(first int, agents []agent, now *rules.Inputs) {
	for i, a := range agents {
		id, velocity := s.ids[first+i], new(point)
		if s.Coasts {
			velocity = &s.velocities[id]
		}
		if a.dead {
			*velocity = point{}
		} else if a = s.richStep(id, a, velocity, now); s.Exclusive {
			s.claim(first+i, a, now)
		} else {
			agents[i] = a
		}
	}
}
