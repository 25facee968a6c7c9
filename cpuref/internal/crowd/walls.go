package crowd

import (
	"github.com/throng/throng/internal/sim/rules"
	"github.com/throng/throng/internal/sim/terrain"
)

// wallCounts has, for each corner of a cell, the number of walls above it and to its left. It only saves time.
type wallCounts struct {
	width, height int32 // in corners
	counts        []int32
}

func countWalls(m *terrain.Map) wallCounts {
	w := wallCounts{m.Width + 1, m.Height + 1, make([]int32, (m.Width+1)*(m.Height+1))}
	for y := range m.Height {
		var inRow int32
		for x := range m.Width {
			inRow += rules.Flag(m.IsWall(x, y))
			w.counts[(y+1)*w.width+x+1] = w.counts[y*w.width+x+1] + inRow
		}
	}
	return w
}

// open reports whether the box of cells from one to another is on the map, and has no wall in it.
func (w *wallCounts) open(a, b rules.Vector) bool {
	left, right, top, bottom := min(a.X, b.X), max(a.X, b.X)+1, min(a.Y, b.Y), max(a.Y, b.Y)+1
	return left >= 0 && top >= 0 && right < w.width && bottom < w.height &&
		w.counts[bottom*w.width+right]-w.counts[bottom*w.width+left] == w.counts[top*w.width+right]-w.counts[top*w.width+left]
}

// blocks reports whether a move meets a wall. Most have none in the box that they span, and need not be walked.
func (c *People) blocks(from, move rules.Vector) bool {
	fraction := c.TerrainFraction()
	return !c.walls.open(from.Floor(fraction), from.Plus(move).Floor(fraction)) && c.Terrain.Blocks(from.X, from.Y, move.X, move.Y, uint(fraction))
}
