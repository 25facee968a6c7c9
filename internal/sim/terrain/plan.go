package terrain

import (
	"image"

	"github.com/throng/throng/internal/scene"
)

// drawPlan gives each cell the kind of the pixel at its middle, and as much wall as the pixels under it have.
// A wall that is thinner than a cell, and runs between the middles of two, takes the first of them: so no wall is lost.
func (m *Map) drawPlan(plan *scene.Grid, w *scene.World, withExits bool) {
	extent := m.point(w.Size)
	at := func(x, y int64) byte { return plan.Data[y*int64(plan.Width)+x] & scene.PlanKind }
	// These give a place in 256ths of a pixel.
	across := func(x int64) int64 { return min(x*cell*int64(plan.Width)/extent.x, cell*int64(plan.Width)-1) }
	down := func(y int64) int64 { return min(y*cell*int64(plan.Height)/extent.y, cell*int64(plan.Height)-1) }
	kindOf := func(x, y int64) byte {
		x0, y0, x1, y1 := across(x*cell+cell/2)/cell, down(y*cell+cell/2)/cell, across(x*cell+cell*3/2)/cell, down(y*cell+cell*3/2)/cell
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
	cover := func(x, y int64) uint32 {
		left, top, right, bottom := across(x*cell), down(y*cell), across((x+1)*cell), down((y+1)*cell)
		var area int64
		for row := top / cell; row*cell < bottom; row++ {
			for column := left / cell; column*cell < right; column++ {
				if at(column, row) == scene.PlanWall {
					area += (min(right, (column+1)*cell) - max(left, column*cell)) * (min(bottom, (row+1)*cell) - max(top, row*cell))
				}
			}
		}
		return uint32(min(255, area*256/max(1, (right-left)*(bottom-top))))
	}
	marks := [4]uint32{scene.PlanStart: 255 << Nest}
	if withExits {
		marks[scene.PlanExit] = 255 << Exit
	}
	m.each(patch{0, 0, int64(m.Width), int64(m.Height), func(x, y int64) uint32 {
		if kind := kindOf(x, y); kind != scene.PlanWall {
			return marks[kind] | (min(cover(x, y), Solid-1) << Wall)
		}
		return max(cover(x, y), Solid) << Wall
	}}, func(at *uint32, levels uint32) { *at, m.used = levels, m.used|levels })
	m.clearSpecks(int(m.length(w.Speck) / cell))
}

// clearSpecks takes away each dot of wall that is at most so many cells wide. A dotted or broken wall stays, since its dots are near one another.
func (m *Map) clearSpecks(widest int) {
	const apart = 4 // cells
	bounds, seen := image.Rect(0, 0, int(m.Width), int(m.Height)), make([]bool, len(m.Cells))
	each := func(r image.Rectangle, visit func(at int, x, y int)) {
		r = r.Intersect(bounds)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				visit(y*bounds.Dx()+x, x, y)
			}
		}
	}
	each(bounds, func(first, x, y int) {
		if seen[first] || !HasWall(m.Cells[first]) {
			return
		}
		dot := image.Rect(x, y, x+1, y+1)
		for was := (image.Rectangle{}); dot != was && max(dot.Dx(), dot.Dy()) <= widest; {
			was = dot
			each(was.Inset(-apart), func(at, x, y int) {
				if HasWall(m.Cells[at]) {
					seen[at], dot = true, dot.Union(image.Rect(x, y, x+1, y+1))
				}
			})
		}
		if max(dot.Dx(), dot.Dy()) <= widest && dot.Inset(-apart).In(bounds) {
			m.Specks = append(m.Specks, int32(first))
			each(dot.Inset(-1), func(at, _, _ int) { m.Cells[at] &^= 0xff << Wall })
		}
	})
}
