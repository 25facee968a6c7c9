package terrain

import (
	"math"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// cell is the side of a cell in the units that shapes are drawn in.
const cell = 256

type vector struct{ x, y int64 }

func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y} }
func (v vector) dot(w vector) int64    { return v.x*w.x + v.y*w.y }
func (v vector) length() int64         { return int64(fixed.Sqrt(uint64(v.dot(v)))) }

func (m *Map) length(units float64) int64 { return int64(math.Round(units * m.Density * cell)) }
func (m *Map) point(xy []float64) vector  { return vector{m.length(xy[0]), m.length(xy[1])} }

// place is point for a place, which may be in a plan's own coordinates.
func (m *Map) place(xy []float64) vector {
	right, down := m.coordinates.In(xy[0], xy[1])
	return vector{m.length(right), m.length(down)}
}

// outline is a shape as its bounds and a signed distance, negative inside.
type outline struct {
	low, high vector
	distance  func(vector) int64
}

func capsule(a, b vector, radius int64) outline {
	along := b.minus(a)
	length := along.length()
	return outline{
		vector{min(a.x, b.x) - radius, min(a.y, b.y) - radius},
		vector{max(a.x, b.x) + radius, max(a.y, b.y) + radius},
		func(p vector) int64 {
			from := p.minus(a)
			switch {
			case from.dot(along) <= 0:
				return from.length() - radius
			case p.minus(b).dot(along) >= 0:
				return p.minus(b).length() - radius
			}
			across := from.x*along.y - from.y*along.x
			return max(across, -across)/length - radius
		},
	}
}

func ring(centre vector, radius, halfWidth int64) outline {
	o := capsule(centre, centre, radius+halfWidth)
	o.distance = func(p vector) int64 {
		off := p.minus(centre).length() - radius
		return max(off, -off) - halfWidth
	}
	return o
}

func box(low, high vector) outline {
	return outline{low, high, func(p vector) int64 {
		x, y := max(low.x-p.x, p.x-high.x), max(low.y-p.y, p.y-high.y)
		return vector{max(x, 0), max(y, 0)}.length() + min(max(x, y), 0)
	}}
}

// shade covers the outline, with an edge that takes one cell and soft to fade.
func (o outline) shade(soft int64) patch {
	margin := soft + 2*cell
	return patch{
		(o.low.x - margin) / cell, (o.low.y - margin) / cell, (o.high.x + margin) / cell, (o.high.y + margin) / cell,
		func(x, y int64) uint32 { return edgeLevel(o.distance(vector{x*cell + cell/2, y*cell + cell/2}), soft) },
	}
}

func edgeLevel(distance, soft int64) uint32 {
	return uint32(max(0, min(255, (soft+cell/2-distance)*256/(soft+cell))))
}

func (m *Map) drawRegion(s *scene.Scene, r *scene.Region) {
	switch strength := uint32(math.Round(r.Strength * 255)); {
	case r.Shape.IsCloud():
		m.drawCloud(s, r, strength)
	case m.deep:
		m.drawSolid(s, r, strength)
	default:
		for _, p := range m.covering(s, r) {
			if r.Layer == scene.Slow {
				p, strength = p.evened(255-uint32(math.Round(r.Speed*100)), r.Strength), 255
			}
			m.fill(p, channelOf(r.Layer), strength)
		}
	}
}

// evened gives one level to all that a patch of some strength covers by half.
func (p patch) evened(level uint32, strength float64) patch {
	covers := p.level
	p.level = func(x, y int64) uint32 {
		if float64(covers(x, y))*strength < Solid {
			return 0
		}
		return level
	}
	return p
}

// covering is a region's patches or, if it is inverted, one that has all but those.
func (m *Map) covering(s *scene.Scene, r *scene.Region) []patch {
	switch {
	case !r.Invert:
		return m.patches(s, r)
	case r.Shape == scene.Polygon && r.Soft == 0:
		return []patch{m.polygon(r.Points, 0, true)}
	}
	return []patch{m.inverse(m.patches(s, r)...)}
}

// whole is a patch as large as the map.
func (m *Map) whole(level func(x, y int64) uint32) patch {
	return patch{0, 0, int64(m.Width), int64(m.Height), level}
}

// flattened is the level that some patches give to each cell of one slice.
func (m *Map) flattened(patches []patch) []uint32 {
	shape := Map{Width: m.Width, Height: m.Height, Cells: make([]uint32, m.Width*m.Height)}
	for _, p := range patches {
		shape.fill(p, Food, 255)
	}
	return shape.Cells
}

func (m *Map) inverse(patches ...patch) patch {
	levels := m.flattened(patches)
	return m.whole(func(x, y int64) uint32 { return 255 - levels[y*int64(m.Width)+x] })
}

// frame returns a region's centre and sides.
func (m *Map) frame(s *scene.Scene, r *scene.Region) (centre, size vector) {
	size = m.point(s.World.Size)
	centre = vector{size.x / 2, size.y / 2}
	if len(r.At) > 0 {
		centre = m.place(r.At)
	}
	if len(r.Size) > 0 {
		size = m.point(r.Size)
	} else if r.Shape == scene.Text {
		size = vector{size.x * 7 / 8, size.y * 3 / 4}
	}
	return centre, size
}

func (m *Map) patches(s *scene.Scene, r *scene.Region) []patch {
	centre, size := m.frame(s, r)
	// A stroke at least a cell wide has no gaps, whatever its slope.
	radius, halfWidth := m.length(r.Radius), max(m.length(r.Width), cell)/2
	half := vector{max(size.x, cell) / 2, max(size.y, cell) / 2}
	low, high := centre.minus(half), vector{centre.x + half.x, centre.y + half.y}

	var outlines []outline
	switch r.Shape {
	case scene.Text, scene.Image:
		return []patch{fit(s.Grids[s.GridName(r)], centre, size, r.Layer == scene.Wall && !r.Invert).blurred(m.length(r.Blur)/cell, m)}
	case scene.Polygon:
		return []patch{m.polygon(r.Points, m.length(r.Soft), false)}
	case scene.Everywhere:
		return []patch{m.whole(func(int64, int64) uint32 { return 255 })}
	case scene.Disc:
		outlines = append(outlines, capsule(centre, centre, radius))
	case scene.Ring:
		outlines = append(outlines, ring(centre, radius, halfWidth))
	case scene.Box:
		outlines = append(outlines, box(low, high))
	case scene.Maze:
		outlines = maze(low, high, int(r.Rooms[0]), int(r.Rooms[1]), int(r.Loops), halfWidth, s.Seed)
	case scene.Dots:
		for i := 0; i < len(r.Points); i += 2 {
			outlines = append(outlines, capsule(m.place(r.Points[i:]), m.place(r.Points[i:]), radius))
		}
	case scene.Line:
		for i := 0; i < len(r.Points); i += 2 {
			outlines = append(outlines, capsule(m.place(r.Points[max(i-2, 0):]), m.place(r.Points[i:]), halfWidth))
		}
	}
	patches := make([]patch, len(outlines))
	for i, o := range outlines {
		patches[i] = o.shade(m.length(r.Soft))
	}
	return patches
}
