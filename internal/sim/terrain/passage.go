package terrain

import (
	"math/bits"

	"github.com/throng/throng/internal/sim/fixed"
)

// Blocks reports whether a move from (x, y) by (dx, dy) meets a wall. Positions have the given
// fractional bits, and wrap round the map. It walks the move in strides of at most a cell, and
// takes no diagonal past a wall's corner, so not even a one-cell diagonal leaks.
// An agent that a wall was painted over is free to walk out of it.
func (m *Map) Blocks(x, y, dx, dy int32, fraction uint) bool {
	wall := func(x, y int32) bool { return m.IsWall(fixed.Wrap(x, m.Width), fixed.Wrap(y, m.Height)) }
	fromX, fromY := x>>fraction, y>>fraction
	if wall(fromX, fromY) {
		return false
	}
	halvings := bits.Len32(uint32(max(fixed.Abs(dx), fixed.Abs(dy)) >> fraction))
	for stride := int32(1); stride <= 1<<halvings; stride++ {
		toX, toY := (x+((dx*stride)>>halvings))>>fraction, (y+((dy*stride)>>halvings))>>fraction
		if across, down := toX != fromX, toY != fromY; (across || down) && wall(toX, toY) || across && down && (wall(fromX, toY) || wall(toX, fromY)) {
			return true
		}
		fromX, fromY = toX, toY
	}
	return false
}
