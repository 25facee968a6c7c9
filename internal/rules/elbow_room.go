package rules

// elbowRoom places balls one by one so that none overlap.
type elbowRoom struct {
	side  int32
	cells map[Vector][]ball
}

type ball struct {
	centre Vector
	radius int32
}

func newElbowRoom(widestDiameter int32) *elbowRoom {
	return &elbowRoom{widestDiameter, map[Vector][]ball{}}
}

// take adds a ball and returns true, unless it would overlap another.
func (e *elbowRoom) take(p Vector, radius int32) bool {
	cell := Vector{X: p.X / e.side, Y: p.Y / e.side, Z: p.Z / e.side}
	for i := range int32(27) {
		near := cell.Plus(Vector{X: i%3 - 1, Y: i/3%3 - 1, Z: i/9 - 1})
		if near.Z < 0 {
			continue
		}
		for _, other := range e.cells[near] {
			if p.Minus(other.centre).Length() <= radius+other.radius {
				return false
			}
		}
	}
	e.cells[cell] = append(e.cells[cell], ball{p, radius})
	return true
}
