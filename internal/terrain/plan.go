package terrain

import "github.com/throng/throng/internal/mask"

// drawPlan gives each cell the pixel at its middle. A wall that is thinner than a cell, and runs between the
// middles of two, takes the first of them: so no wall is lost, and no door is narrowed.
func (m *Map) drawPlan(plan *mask.Grid, size []float64) {
	extent := m.point(size)
	pixel := func(x, y int64) (int, int) {
		return min(int((x*cell+cell/2)*int64(plan.Width)/extent.x), plan.Width-1), min(int((y*cell+cell/2)*int64(plan.Height)/extent.y), plan.Height-1)
	}
	kindOf := func(x, y int64) byte {
		x0, y0 := pixel(x, y)
		x1, y1 := pixel(x+1, y+1)
		at := func(x, y int) byte { return plan.Data[y*plan.Width+x] }
		for x := x0 + 1; x < x1 && at(x1, y0) != mask.Wall; x++ {
			if at(x, y0) == mask.Wall {
				return mask.Wall
			}
		}
		for y := y0 + 1; y < y1 && at(x0, y1) != mask.Wall; y++ {
			if at(x0, y) == mask.Wall {
				return mask.Wall
			}
		}
		return at(x0, y0)
	}
	levels := [4]uint32{mask.Wall: 255 << Wall, mask.Exit: 255 << Exit, mask.Start: 255 << Nest}
	m.each(patch{0, 0, int64(m.Width), int64(m.Height), func(x, y int64) uint32 { return levels[kindOf(x, y)&3] }}, func(at *uint32, levels uint32) {
		*at, m.used = levels, m.used|levels
	})
}
