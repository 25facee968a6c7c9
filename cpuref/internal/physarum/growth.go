package physarum

import (
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
	"github.com/throng/throng/internal/sim/tubes"
)

// How agents are born and die, by Jones's rules and by the flow through their tube. The twin is shaders/physarum/growth.glsl.

// deposits is how many an agent lays: more in a wide tube. Chance rounds the fraction.
func (s *Sim) deposits(id uint32, a agent, now *rules.Inputs) uint32 {
	return 1 + (((s.tubeUnder(a) >> tubes.Boost) + (fixed.Random(now.Key, id, rules.ForBoosting) >> 24)) >> 8)
}

// around counts the agents in the square that reaches so far from one, which is among them.
func (s *Sim) around(a agent, reach int32) (count int32) {
	for y := a.cell().y - reach; y <= a.cell().y+reach; y++ {
		count += s.agentsAlong(point{a.cell().x - reach, y}, 2*reach+1)
	}
	return count
}

// dies reports whether an agent is too crowded, or starves. With no vigour at all, it starves one time in 4.
func (s *Sim) dies(id uint32, a agent, now *rules.Inputs) bool {
	return s.around(a, 2) > s.Growth.Crowded || fixed.Random(now.Key, id, rules.ForStarving)>>22 < 256-(s.tubeUnder(a)&0xffff)
}

// child is what an agent that has moved would bear, if it has room, full vigour and shade: one that faces a random way,
// in a random one of the eight cells round it. It is the agent itself if there is none, or if that cell is not free.
func (s *Sim) child(id uint32, a agent, now *rules.Inputs) agent {
	dice := fixed.Random(now.Key, id, rules.ForDividing)
	if a.stopped || s.tubeUnder(a)&0xffff < 256 || s.isLit(a) || !fixed.Chance(dice, s.Growth.Rate) || s.around(a, 4) > s.Growth.Sparse {
		return a
	}
	born, way := a, int32(fixed.Hash(dice)>>29)
	way += rules.Flag(way >= 4)
	move := point{(way%3 - 1) << rules.Fraction, (way/3 - 1) << rules.Fraction}
	born.point, born.heading = point{s.Inside(a.x+move.x, s.Width<<rules.Fraction), s.Inside(a.y+move.y, s.Height<<rules.Fraction)}, uint16(fixed.Hash(dice))
	if s.agentsAlong(born.cell(), 1) > 0 || s.Bounce && born.point != (point{a.x + move.x, a.y + move.y}) ||
		s.Terrain.Has(terrain.Wall) && s.Terrain.Blocks(a.x, a.y, move.x, move.y, rules.Fraction) {
		return a
	}
	return born
}

// bodyIn is how much slime a cell has, out of 255.
func (s *Sim) bodyIn(x, y int32) uint32 {
	return min(fixed.MulHigh(s.trailsIn(point{x % s.Width, y % s.Height}), s.Growth.Body), 255)
}

// surveyed is a node's word in a survey. A link is a line of cells, and a wall has no trail, so nothing flows through one.
func (s *Sim) surveyed(node point) uint32 {
	grain := int32(s.Tubes.Grain)
	x, y, nextX, nextY := s.middleOf(node.x, s.Width), s.middleOf(node.y, s.Height), s.middleOf(node.x+1, s.Width), s.middleOf(node.y+1, s.Height)
	here, food := s.bodyIn(x, y), uint32(0)
	right, down := here*uint32(rules.Flag(nextX < s.Width || !s.Bounce)), here*uint32(rules.Flag(nextY < s.Height || !s.Bounce))
	for along := x + 1; along <= nextX; along++ {
		right = min(right, s.bodyIn(along, y))
	}
	for along := y + 1; along <= nextY; along++ {
		down = min(down, s.bodyIn(x, along))
	}
	for i := int32(0); s.Terrain.Cells != nil && i < grain*grain; i++ {
		food = max(food, uint32(s.Terrain.Level(terrain.Food, min(node.y*grain+i/grain, s.Height-1)*s.Width+min(node.x*grain+i%grain, s.Width-1))))
	}
	return (right << tubes.Right) | (down << tubes.Down) | (here << tubes.Here) | (food << tubes.Food)
}
