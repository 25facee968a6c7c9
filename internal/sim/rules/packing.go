package rules

// packing places balls one by one so that none overlap.
type packing struct {
	side  int32
	cells map[Vector][]ball
}

type ball struct {
	centre Vector
	radius int32
}

func newPacking(widestDiameter int32) *packing {
	return &packing{widestDiameter, map[Vector][]ball{}}
}

// take adds a ball and returns true, unless it would overlap another.
func (k *packing) take(p Vector, radius int32) bool {
	cell := Vector{X: p.X / k.side, Y: p.Y / k.side, Z: p.Z / k.side}
	for i := range int32(27) {
		near := cell.Plus(Vector{X: i%3 - 1, Y: i/3%3 - 1, Z: i/9 - 1})
		if near.Z < 0 {
			continue
		}
		for _, other := range k.cells[near] {
			if p.Minus(other.centre).Length() <= radius+other.radius {
				return false
			}
		}
	}
	k.cells[cell] = append(k.cells[cell], ball{p, radius})
	return true
}
