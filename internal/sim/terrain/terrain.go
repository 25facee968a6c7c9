// Package terrain turns a scene's regions, and strokes of the brush, into a grid of cells.
package terrain

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
)

// Channel is the position of a layer's byte in a cell.
type Channel uint

// The channels. shaders/lib/terrain.glsl unpacks the same.
const (
	Food  Channel = 0
	Light Channel = 8
	Wall  Channel = 16
	Nest  Channel = 24
)

// The channels that a crowd's floor has in its first two bytes. Slow is 255 less the speed there in cm/s, or zero.
const (
	Exit Channel = 0
	Slow Channel = 8
)

// Solid is the level from which a wall stands.
const Solid = 128

func channelOf(layer scene.Layer) Channel {
	switch layer {
	case scene.Exit:
		return Exit
	case scene.Slow:
		return Slow
	case scene.Food:
		return Food
	case scene.Light:
		return Light
	case scene.Wall:
		return Wall
	default:
		return Nest
	}
}

// Map is the environment, as a byte for each layer in each cell.
type Map struct {
	// Depth is 1, unless the world is slime's and has three sides.
	Width, Height, Depth int32
	// Density is the cells to a unit of the world.
	Density float64
	// Cells is nil while the map is bare.
	Cells []uint32
	// Own has the ground as each species finds it, if any region is for only some. The Cells then show the regions of all.
	Own []*Map
	// Crumbs are the foods that are weighted points, in the order of their cells.
	Crumbs []Crumb
	// Specks has a cell of each dot that was left out of the plan.
	Specks []int32

	coordinates scene.Frame
	deep        bool
	used        uint32   // every bit that has been set in a cell
	clearance   []uint32 // nil until it is asked for, and after a stroke
	touched     []rows   // by each stroke
}

type rows struct{ from, to int32 }

// New draws a scene's regions.
func New(s *scene.Scene, density float64) *Map {
	m := draw(s, density, nil, func(*scene.Region) bool { return true })
	if slices.ContainsFunc(s.Regions, func(r scene.Region) bool { return len(r.Only) > 0 && !r.Layer.IsArea() }) ||
		slices.ContainsFunc(s.Species, func(sp scene.Species) bool { return len(sp.Walker.Exits) > 0 }) {
		for species, sp := range s.Species {
			m.Own = append(m.Own, draw(s, density, sp.Walker.Exits, func(r *scene.Region) bool { return r.Applies(species) }))
		}
		for _, ground := range append(m.Own, m) {
			ground.each(patch{}, nil) // so that none is bare while another is not
		}
	}
	return m
}

// For returns the ground of a species, counted from 0.
func (m *Map) For(species int) *Map {
	if m.Own == nil {
		return m
	}
	return m.Own[species]
}

// Snapshot returns a map with the same levels, which later strokes on this one leave as they are.
func (m *Map) Snapshot() *Map {
	kept := *m
	kept.Cells, kept.Own, kept.touched = slices.Clone(m.Cells), slices.Clone(m.Own), slices.Clip(m.touched)
	for i, own := range m.Own {
		kept.Own[i] = own.Snapshot()
	}
	return &kept
}

func bare(s *scene.Scene, density float64) *Map {
	side := func(axis int) int32 { return int32(math.Ceil(float64(s.World.Size[axis]*density) - 1e-6)) }
	m := &Map{Width: side(0), Height: side(1), Depth: 1, Density: density, coordinates: s.World.Frame}
	if m.deep = s.IsVolume(); m.deep {
		m.Depth = side(2)
	}
	return m
}

// draw makes a map with the regions that apply. If any exits are listed, by their numbers, it has only those.
func draw(s *scene.Scene, density float64, exits []float64, applies func(*scene.Region) bool) *Map {
	m := bare(s, density)
	if plan := s.Plan(); plan != nil {
		m.drawPlan(plan, &s.World, len(exits) == 0)
	} else if outline := s.Outline(); outline != nil {
		m.fill(m.polygon(outline, 0, true), Wall, 255)
	} else if s.Model == scene.Crowd {
		m.each(patch{}, nil) // a floor is never bare
	}
	exit := 0.0
	for i := range s.Regions {
		r := &s.Regions[i]
		if r.Layer == scene.Exit {
			if exit++; len(exits) > 0 && !slices.Contains(exits, exit) {
				continue
			}
		}
		if r.Active && (m.deep || !s.Is3D()) && !r.Layer.IsArea() && applies(r) {
			m.drawRegion(s, r)
		}
	}
	return m
}

// Under lists, in order, the cells that a region covers when it is active.
func (m *Map) Under(s *scene.Scene, r *scene.Region) (cells []int32) {
	alone := bare(s, m.Density)
	alone.drawRegion(s, r)
	for i := range alone.Cells {
		if alone.Level(channelOf(r.Layer), int32(i)) >= Solid {
			cells = append(cells, int32(i))
		}
	}
	return cells
}

// Has reports whether a channel has ever been drawn on.
func (m *Map) Has(c Channel) bool { return (m.used>>c)&0xff != 0 }

// IsBare reports whether the map has nothing but nests.
func (m *Map) IsBare() bool { return !m.Has(Food) && !m.Has(Light) && !m.Has(Wall) }

// Level returns a channel of the cell with the given index.
func (m *Map) Level(c Channel, cell int32) int32 { return int32((m.Cells[cell] >> c) & 0xff) }

// IsWall reports whether a cell inside the map is solid.
func (m *Map) IsWall(x, y int32) bool { return m.Cells != nil && HasWall(m.Cells[y*m.Width+x]) }

// IsExit reports whether the cell with the given index is an exit.
func (m *Map) IsExit(cell int32) bool { return m.Level(Exit, cell) >= Solid && !HasWall(m.Cells[cell]) }

// HasWall reports whether one of the Cells is solid.
func HasWall(cell uint32) bool { return (cell>>Wall)&0xff >= Solid }

// Rows counts those of all the slices. A cell's y runs on through them.
func (m *Map) Rows() int32 { return m.Height * max(m.Depth, 1) }

// Row returns a row of the Cells, which must not be nil.
func (m *Map) Row(y int32) []uint32 { return m.Cells[y*m.Width:][:m.Width] }

// Revision counts the strokes, so that a copy of the map can tell that it is behind.
func (m *Map) Revision() int { return len(m.touched) }

// ChangedSince returns a range of rows that holds all the changes after a revision.
func (m *Map) ChangedSince(revision int) (from, to int32) {
	from = m.Rows()
	for _, stroke := range m.touched[revision:] {
		from, to = min(from, stroke.from), max(to, stroke.to)
	}
	return min(from, to), to
}

// Paint applies a stroke of the brush. Food and light fade toward its rim, so that agents can climb them.
func (m *Map) Paint(p *scene.Paint) {
	for _, own := range m.Own {
		own.Paint(p)
	}
	layer := scene.Layer(p.Pigment)
	radius, soft := max(m.length(p.Radius), cell/2), int64(0)
	if layer == scene.Food || layer == scene.Light {
		radius, soft = radius/4, radius-radius/4
	}
	if m.clearance = nil; m.deep {
		m.touched = append(m.touched, m.paintBall(p, radius, soft))
	} else {
		m.touched = append(m.touched, m.lay(p.Pigment, capsule(m.place(p.From), m.place(p.To), radius).shade(soft)))
	}
}

func (m *Map) lay(pigment scene.Pigment, stroke patch) rows {
	if pigment != scene.Eraser {
		return m.fill(stroke, channelOf(scene.Layer(pigment)), 255)
	}
	return m.each(stroke, func(at *uint32, level uint32) {
		for _, c := range []Channel{Food, Light, Wall} {
			*at = *at&^(0xff<<c) | (min((*at>>c)&0xff, 255-level) << c)
		}
	})
}

// patch gives a level to each cell of a rectangle.
type patch struct {
	x0, y0, x1, y1 int64
	level          func(x, y int64) uint32
}

// each visits the cells of a patch that are on the map.
func (m *Map) each(p patch, visit func(at *uint32, level uint32)) rows {
	if m.Cells == nil {
		m.Cells = make([]uint32, m.Width*m.Rows())
	}
	w, h := int64(m.Width), int64(m.Height)
	top, bottom := max(0, min(p.y0, h)), max(0, min(p.y1, h))
	for y := top; y < bottom; y++ {
		for x := max(p.x0, 0); x < min(p.x1, w); x++ {
			visit(&m.Cells[y*w+x], p.level(x, y))
		}
	}
	return rows{int32(top), int32(bottom)}
}

func (m *Map) fill(p patch, c Channel, strength uint32) rows {
	return m.each(p, func(at *uint32, level uint32) { m.raise(at, c, (level*strength+127)/255) })
}

func (m *Map) raise(at *uint32, c Channel, level uint32) {
	*at = *at&^(0xff<<c) | (max((*at>>c)&0xff, level) << c)
	m.used |= *at
}
