package physarum

import (
	"github.com/throng/throng/cpuref/internal/slime"
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
	"github.com/throng/throng/internal/sim/tubes"
)

// grow lets agents die and divide. Two children that want one cell settle it as two moves do.
// The children then take the ids that were free before, both in the order of their ids, while any are left.
func (s *Sim) grow(now *rules.Inputs) {
	clear(s.crowd)
	var free []int
	for id, a := range s.agents {
		if a.dead {
			free = append(free, id)
		} else {
			s.crowd[s.cellOf(a)] = 1
		}
	}
	clear(s.claims)
	host.Parallel(len(s.agents), slime.Grain, func(from, to int) {
		for id := uint32(from); id < uint32(to); id++ {
			a := &s.agents[id]
			if a.dead = a.dead || s.dies(id, *a, now); a.dead {
				s.wishes[id] = *a
			} else if s.wishes[id] = s.child(id, *a, now); s.wishes[id] != *a {
				raise(&s.claims[s.cellOf(s.wishes[id])], priority(id, now))
			}
		}
	})
	for id, child := range s.wishes {
		if len(free) > 0 && !child.dead && s.claims[s.cellOf(child)] == priority(uint32(id), now) {
			child.stopped = true
			s.agents[free[0]], free = child, free[1:]
		}
	}
}

// agentsAlong counts those in so many cells of a row. There are none past the edge of a world that does not wrap.
func (s *Sim) agentsAlong(first point, cells int32) (count int32) {
	if s.Bounce && uint32(first.y) >= uint32(s.Height) {
		return 0
	}
	row := s.crowd[s.Inside(first.y, s.Height)*s.Width:][:s.Width]
	for x := first.x; x < first.x+cells; x++ {
		if uint32(x) < uint32(len(row)) {
			count += int32(row[x])
		} else if !s.Bounce {
			count += int32(row[s.Inside(x, s.Width)])
		}
	}
	return count
}

// tubeUnder is the level of an agent's node. With no tubes, it has full vigour and no boost.
func (s *Sim) tubeUnder(a agent) uint32 {
	if s.Tubes == nil {
		return 256
	}
	return s.levels[s.Tubes.NodeOf(a.cell().x, a.cell().y)]
}

func (s *Sim) isLit(a agent) bool {
	return s.Terrain.Cells != nil && s.Species[a.species].Light > 0 && s.Terrain.Level(terrain.Light, s.cellOf(a)) >= terrain.Solid
}

func (s *Sim) trailsIn(cell point) (sum uint32) {
	for species := range s.Species {
		sum += s.Cells[s.Plane(uint8(species))+cell.y*s.Width+cell.x]
	}
	return sum
}

// middleOf is the column or the row that a node lies on. Past the last node is the first, once round the torus.
func (s *Sim) middleOf(node, side int32) int32 {
	grain := int32(s.Tubes.Grain)
	if node*grain >= side {
		return side + min(grain/2, side-1)
	}
	return min(node*grain+grain/2, side-1)
}

// pumpTubes does the part of their round that is due.
func (s *Sim) pumpTubes(now *rules.Inputs) {
	switch t := s.Tubes; {
	case tubes.IsSurveyDue(now.Tick):
		s.pump.Surveyed(t)
		s.levels = s.pump.Levels()
		for node := range s.pump.Survey {
			s.pump.Survey[node] = s.surveyed(point{int32(node) % t.Across, int32(node) / t.Across})
		}
	case tubes.IsAdaptingDue(now.Tick):
		s.pump.Adapt(t, now.Key)
	}
}
