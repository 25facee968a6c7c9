package terrain

import "github.com/throng/throng/internal/sim/fixed"

// maze returns the walls of a maze in which there is one way between any two rooms, until so many more doors make loops.
func maze(low, high vector, across, down, loops int, halfWidth, seed int64) []outline {
	// Carve by a depth-first walk. doors[room] has bit 0 for a door to the right and bit 1 for one below.
	dice := fixed.NewDice(seed, 1<<31)
	doors, seen := make([]byte, across*down), make([]bool, across*down)
	seen[0] = true
	for trail := []int{0}; len(trail) > 0; {
		room := trail[len(trail)-1]
		var fresh []int
		for _, way := range [][2]int{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			x, y := room%across+way[0], room/across+way[1]
			if x >= 0 && x < across && y >= 0 && y < down && !seen[y*across+x] {
				fresh = append(fresh, y*across+x)
			}
		}
		if len(fresh) == 0 {
			trail = trail[:len(trail)-1]
			continue
		}
		next := fresh[dice.Below(int32(len(fresh)))]
		if next/across == room/across {
			doors[min(room, next)] |= 1
		} else {
			doors[min(room, next)] |= 2
		}
		seen[next], trail = true, append(trail, next)
	}
	var shut []int // a room, and below it the bit of its door
	for room, door := range doors {
		for way, inner := range [...]bool{room%across < across-1, room/across < down-1} {
			if inner && door&(1<<way) == 0 {
				shut = append(shut, 2*room+way)
			}
		}
	}
	for range min(loops, len(shut)) {
		i := dice.Below(int32(len(shut)))
		doors[shut[i]/2] |= 1 << (shut[i] % 2)
		shut[i], shut = shut[len(shut)-1], shut[:len(shut)-1]
	}

	corner := func(x, y int) vector {
		return vector{low.x + (high.x-low.x)*int64(x)/int64(across), low.y + (high.y-low.y)*int64(y)/int64(down)}
	}
	walls := []outline{capsule(low, corner(across, 0), halfWidth), capsule(low, corner(0, down), halfWidth)}
	for room, door := range doors {
		x, y := room%across, room/across
		if door&1 == 0 {
			walls = append(walls, capsule(corner(x+1, y), corner(x+1, y+1), halfWidth))
		}
		if door&2 == 0 {
			walls = append(walls, capsule(corner(x, y+1), corner(x+1, y+1), halfWidth))
		}
	}
	return walls
}
