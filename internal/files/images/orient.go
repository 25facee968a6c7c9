package images

import "github.com/throng/throng/internal/scene"

// orient turns and mirrors the grid as an EXIF orientation asks.
func orient(g *scene.Grid, orientation int) *scene.Grid {
	if orientation == 1 {
		return g
	}
	transpose := orientation >= 5
	mirrorX := orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8
	mirrorY := orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7
	upright := scene.NewGrid(g.Width, g.Height)
	if transpose {
		upright.Width, upright.Height = g.Height, g.Width
	}
	for i, v := range g.Data {
		x, y := i%g.Width, i/g.Width
		if mirrorX {
			x = g.Width - 1 - x
		}
		if mirrorY {
			y = g.Height - 1 - y
		}
		if transpose {
			x, y = y, x
		}
		upright.Data[y*upright.Width+x] = v
	}
	return upright
}
