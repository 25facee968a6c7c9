package terrain

import "github.com/throng/throng/internal/scene"

// drawPlan gives each cell the pixel at its middle. A wall that is thinner than a cell, and runs between the
// middles of two, takes the first of them: so no wall is lost, and no door is narrowed.
func (m *Map) drawPlan(plan *scene.Grid, size []float64) {
	extent := m.point(size)
	pixel := func(x, y int64) (int, int) {
		return min(int((x*cell+cell/2)*int64(plan.Width)/extent.x), plan.Width-1), min(int((y*cell+cell/2)*int64(plan.Height)/extent.y), plan.Height-1)
	}
	kindOf := func(x, y int64) byte {
		x0, y0 := pixel(x, y)
		x1, y1 := pixel(x+1, y+1)
		at := func(x, y int) byte { return plan.Data[y*plan.Width+x] }
		for x := x0 + 1; x < x1 && at(x1, y0) != scene.PlanWall; x++ {
			if at(x, y0) == scene.PlanWall {
				return scene.PlanWall
			}
		}
		for y := y0 + 1; y < y1 && at(x0, y1) != scene.PlanWall; y++ {
			if at(x0, y) == scene.PlanWall {
				return scene.PlanWall
			}
		}
		return at(x0, y0)
	}
	levels := [4]uint32{scene.PlanWall: 255 << Wall, scene.PlanExit: 255 << Exit, scene.PlanStart: 255 << Nest}
	m.each(patch{0, 0, int64(m.Width), int64(m.Height), func(x, y int64) uint32 { return levels[kindOf(x, y)&3] }}, func(at *uint32, levels uint32) {
		*at, m.used = levels, m.used|levels
	})
}
