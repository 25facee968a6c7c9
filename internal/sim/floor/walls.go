package floor

import (
	"github.com/throng/throng/internal/host"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// Sight is how far away a wall still matters.
const Sight = 3 * Metre / 2

// Wall is a stretch of wall as someone near it finds it.
type Wall struct {
	Toward   Vector // a direction, or zero if there is no wall
	Distance int32
}

// WallsAt returns the nearest wall, and the nearest on another side. Its twin is in shaders/crowd/floor.glsl.
func (f *Floor) WallsAt(p Vector) (walls [2]Wall) {
	cell := f.CellUnder(p)
	within := p.Minus(p.Floor(f.Fraction).Times(1 << f.Fraction)).Minus(Vector{X: 1, Y: 1}.Times(1 << (f.Fraction - 1)))
	for i, word := range f.Walls[2*cell:][:2] {
		if walls[i].Distance = Sight; word != 0 {
			toward := Unpack(word).Resized(fixed.Unit)
			walls[i] = Wall{toward, fixed.Round(Unpack(word).Minus(within).Dot(toward), fixed.UnitFraction)}
		}
	}
	return walls
}

// Fit moves a body away from the walls that it overlaps.
func (f *Floor) Fit(p Vector, radius int32) Vector {
	for i := range 4 {
		wall := f.WallsAt(p)[i%2]
		p = f.Confined(p.Minus(wall.Toward.Times(max(radius-wall.Distance, 0)).Round(fixed.UnitFraction)))
	}
	return p
}

// Room is the radius of the widest body whose middle can be somewhere in a cell.
func (f *Floor) Room(cell int32) int32 {
	near, other := f.Walls[2*cell], f.Walls[2*cell+1]
	switch {
	case terrain.HasWall(f.Cells[cell]):
		return 0
	case near == 0:
		return Sight
	}
	distance := Unpack(near).Length()
	room := distance + (181<<f.Fraction)/256 // half of a cell's diagonal
	if other != 0 {
		room = min(room, (distance+Unpack(other).Length())/2)
	}
	return room
}

// IsPassage reports whether a cell is midway between two walls that face each other.
func (f *Floor) IsPassage(cell int32) bool {
	if f.Walls[2*cell+1] == 0 {
		return false
	}
	walls := f.WallsAt(f.Middle(cell))
	return walls[1].Distance-walls[0].Distance <= 1<<f.Fraction && walls[0].Toward.Dot(walls[1].Toward) < -fixed.Unit*fixed.Unit/64*63
}

var sides = [4]Vector{{X: -1}, {X: 1}, {Y: -1}, {Y: 1}}

func (f *Floor) holds(at Vector) bool {
	return uint32(at.X) < uint32(f.Width) && uint32(at.Y) < uint32(f.Height)
}

// cover is how much of a cell is wall or beyond the edge, of 255.
func (f *Floor) cover(at Vector) int32 {
	if !f.holds(at) {
		return 255
	}
	beyond := max(((at.X+1)<<f.Fraction)-f.Size.X, ((at.Y+1)<<f.Fraction)-f.Size.Y, 0)
	return max(f.Level(terrain.Wall, at.Y*f.Width+at.X), beyond>>(f.Fraction-8))
}

// face is the distance from the middle of a free cell to the wall that stands in the next one. What each is covered by says where.
func (f *Floor) face(own, next int32) int32 {
	if own == 0 && next < 255 {
		return (384 - next) << (f.Fraction - 8)
	}
	return (128 - own) << (f.Fraction - 8)
}

// isBehindExit reports whether the wall on one side of a cell has an exit painted on it, or too near it to step on, and so stands for a door.
// The side of a doorway does not: across the exit from it there is another wall, and not floor.
func (f *Floor) isBehindExit(at, side Vector) bool {
	const widestGap = Metre / 5
	met := false
	for gap := int32(0); f.cover(at) < terrain.Solid && gap <= widestGap; at = at.Minus(side) {
		switch {
		case f.IsExit(at.Y*f.Width + at.X):
			met = true
		case met:
			return true
		default:
			gap += 1 << f.Fraction
		}
	}
	return false
}

func (f *Floor) findWalls() {
	f.Walls = make([]uint32, 2*f.Count())
	// Each cell beside a wall passes the nearest point of it on to its neighbours, and they to theirs.
	var front []Vector
	offer := func(at, offset Vector) {
		word := &f.Walls[2*(at.Y*f.Width+at.X)]
		if known := Unpack(*word); *word == 0 || offset.Dot(offset) < known.Dot(known) {
			*word, front = Pack(offset), append(front, at)
		}
	}
	for at := (Vector{}); at.Y < f.Height; at.Y++ {
		for at.X = 0; at.X < f.Width; at.X++ {
			own := f.cover(at)
			for i := 0; i < len(sides) && own < terrain.Solid; i++ {
				if side, next := sides[i], at.Plus(sides[i]); f.cover(next) >= terrain.Solid && !f.isBehindExit(at, side) {
					if offer(at, side.Times(f.face(own, f.cover(next)))); f.holds(next) {
						f.Walls[2*(next.Y*f.Width+next.X)] = Pack(side) // for whoever is in the wall's skin
					}
				}
			}
		}
	}
	for len(front) > 0 {
		wave := front
		front = nil
		for _, at := range wave {
			offset := Unpack(f.Walls[2*(at.Y*f.Width+at.X)])
			for _, side := range sides {
				if next, passed := at.Plus(side), offset.Minus(side.Times(1<<f.Fraction)); passed.Dot(passed) < Sight*Sight && f.cover(next) < terrain.Solid {
					offer(next, passed)
				}
			}
		}
	}
	host.Parallel(int(f.Count()), 1<<14, func(from, to int) {
		for cell := int32(from); cell < int32(to); cell++ {
			if f.Walls[2*cell] != 0 && !terrain.HasWall(f.Cells[cell]) {
				f.Walls[2*cell+1] = Pack(f.otherWall(cell))
			}
		}
	})
}

// otherWall looks for a wall on another side of a cell, from the place that is as far from the cell as its nearest wall is.
// Unlike a sum over all the pieces of wall, two sides do not depend on how a plan was drawn.
func (f *Floor) otherWall(cell int32) (other Vector) {
	middle, near := f.Middle(cell), Unpack(f.Walls[2*cell])
	// from is the offset to the wall that is nearest to a place, if that is another wall.
	from := func(look Vector) (Vector, bool) {
		there := f.CellUnder(f.Confined(middle.Plus(look)))
		offset := f.Middle(there).Plus(Unpack(f.Walls[2*there])).Minus(middle)
		return offset, f.Walls[2*there] != 0 && !terrain.HasWall(f.Cells[there]) && offset.Peak() < Sight &&
			offset.Resized(1<<10).Dot(near.Resized(1<<10)) < 1<<19
	}
	look := f.Confined(middle.Plus(near.Times(-3).Round(2))).Minus(middle)
	other, found := from(look)
	if !found || f.Blocks(middle.X, middle.Y, look.X, look.Y, uint(f.Fraction)) { // as a wall behind an exit may
		return Vector{}
	}
	// That point was the nearest to another place. From one that is on the way to it, a nearer one shows.
	for range 3 {
		if better, found := from(other.Resized(other.Length() - near.Length()/2)); found && better.Dot(better) < other.Dot(other) {
			other = better
		}
	}
	return other
}
