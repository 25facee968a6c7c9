package terrain

import (
	"image"
	"math"
	"reflect"

	"github.com/throng/throng/internal/scene"
)

// Mask is the shape of a zone or a flow, as a level in each cell. It is drawn once, and then moves by whole cells.
type Mask struct {
	// Bounds are counted from the region's Anchor.
	Bounds image.Rectangle
	Levels []byte
	// Outside is the level beyond the bounds.
	Outside byte

	of maskSource
}

// maskSource is all that a mask is drawn from.
type maskSource struct {
	shape  scene.Region
	grid   *scene.Grid
	seed   int64
	window image.Rectangle // holds all that the world can show of it, and has twice the world's sides
}

// Anchor is the cell at a region's centre. A region that is a list of points has its anchor at the world's corner.
func Anchor(s *scene.Scene, r *scene.Region) image.Point {
	at := []float64{s.World.Size[0] / 2, s.World.Size[1] / 2}
	switch {
	case r.Shape.HasPoints():
		return image.Point{}
	case len(r.At) > 0:
		at = r.At
	}
	return image.Pt(int(math.Round(at[0])), int(math.Round(at[1])))
}

// DrawMask draws a region, unless one of some earlier masks has its shape.
func DrawMask(s *scene.Scene, r *scene.Region, earlier []*Mask) *Mask {
	world, anchor := image.Pt(int(s.World.Size[0]), int(s.World.Size[1])), Anchor(s, r)
	below := func(at, side int) int { return int(math.Floor(float64(-at)/float64(side))) * side }
	corner := image.Pt(below(anchor.X, world.X), below(anchor.Y, world.Y))
	source := maskSource{
		shape: scene.Region{
			Shape: r.Shape, Size: r.Size, Radius: r.Radius, Width: r.Width, Points: r.Points, Rooms: r.Rooms, Loops: r.Loops,
			Text: r.Text, Font: r.Font, Image: r.Image, Read: r.Read, Soft: r.Soft, Blur: r.Blur, Invert: r.Invert,
		},
		grid: s.Grids[s.GridName(r)], seed: s.Seed, window: image.Rectangle{corner, corner.Add(world.Mul(2))},
	}
	for _, mask := range earlier {
		if mask.of.grid == source.grid && reflect.DeepEqual(mask.of, source) {
			return mask
		}
	}
	mask := &Mask{of: source, Outside: 255}
	if r.Shape != scene.Everywhere {
		mask.draw(s)
	}
	if r.Invert {
		mask.Outside = ^mask.Outside
		for i, level := range mask.Levels {
			mask.Levels[i] = ^level
		}
	}
	return mask
}

func (m *Mask) draw(s *scene.Scene) {
	shape, window := m.of.shape, m.of.window
	shape.At, shape.Points = []float64{float64(-window.Min.X), float64(-window.Min.Y)}, nil
	for i, along := range m.of.shape.Points {
		shape.Points = append(shape.Points, along+shape.At[i%2])
	}
	patches := (&Map{Width: int32(window.Dx()), Height: int32(window.Dy()), Density: 1}).patches(s, &shape)
	seen := func(p patch) image.Rectangle {
		return image.Rectangle{image.Pt(int(p.x0), int(p.y0)), image.Pt(int(p.x1), int(p.y1))}.Intersect(window.Sub(window.Min))
	}
	var bounds image.Rectangle
	for _, p := range patches {
		bounds = bounds.Union(seen(p))
	}
	m.Bounds, m.Levels, m.Outside = bounds.Add(window.Min), make([]byte, bounds.Dx()*bounds.Dy()), 0
	for _, p := range patches {
		part := seen(p)
		for y := part.Min.Y; y < part.Max.Y; y++ {
			for x := part.Min.X; x < part.Max.X; x++ {
				at := &m.Levels[(y-bounds.Min.Y)*bounds.Dx()+x-bounds.Min.X]
				*at = max(*at, byte(p.level(int64(x), int64(y))))
			}
		}
	}
}
