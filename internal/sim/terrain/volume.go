package terrain

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// A volume's map is its slices, one under another. A solid is drawn a slice at a time.

// solid gives the patch that a shape makes in the slice whose middle is at a depth.
type solid func(z int64) patch

// eachSlice visits each slice, as a flat map that shares this one's cells. It returns the rows that the visits drew on.
func (m *Map) eachSlice(draw func(slice *Map, z int64) rows) rows {
	m.each(patch{}, nil)
	drawn, area := rows{m.Rows(), 0}, m.Width*m.Height
	for z := range m.Depth {
		slice := &Map{Width: m.Width, Height: m.Height, Depth: 1, Cells: m.Cells[z*area:][:area]}
		if r := draw(slice, int64(z)*cell+cell/2); r.from < r.to {
			drawn = rows{min(drawn.from, z*m.Height+r.from), z*m.Height + r.to}
		}
		m.used |= slice.used
	}
	return drawn
}

// depthOf is the third number of a place or a size, or else a default.
func (m *Map) depthOf(values []float64, otherwise int64) int64 {
	if len(values) < 3 {
		return otherwise
	}
	return m.length(values[2])
}

// shell is all that is within a reach of a sphere's surface. With no radius, it is a ball.
func shell(centre vector, middle, radius, reach, soft int64) solid {
	return func(z int64) patch {
		if z -= middle; max(z, -z) > radius+reach+soft+cell {
			return patch{}
		}
		o := capsule(centre, centre, radius+reach)
		o.distance = func(p vector) int64 {
			off := int64(fixed.Sqrt(uint64(p.minus(centre).dot(p.minus(centre))+z*z))) - radius
			return max(off, -off) - reach
		}
		return o.shade(soft)
	}
}

// solidOf makes a sphere of a disc, and a hollow one of a ring. Any other shape is drawn out through the depth of its size, or of the world.
func (m *Map) solidOf(s *scene.Scene, r *scene.Region) solid {
	centre, _ := m.frame(s, r)
	middle, soft := m.depthOf(r.At, int64(m.Depth)*cell/2), m.length(r.Soft)
	switch r.Shape {
	case scene.Disc:
		return shell(centre, middle, 0, m.length(r.Radius), soft)
	case scene.Ring:
		return shell(centre, middle, m.length(r.Radius), max(m.length(r.Width), cell)/2, soft)
	}
	face, half := m.flattened(m.patches(s, r)), max(m.depthOf(r.Size, 1<<40), cell)/2
	return func(z int64) patch {
		through := edgeLevel(max(z-middle, middle-z)-half, soft)
		if through == 0 {
			return patch{}
		}
		return m.whole(func(x, y int64) uint32 { return min(face[y*int64(m.Width)+x], through) })
	}
}

func (m *Map) drawSolid(s *scene.Scene, r *scene.Region, strength uint32) {
	shape := m.solidOf(s, r)
	m.eachSlice(func(slice *Map, z int64) rows {
		p := shape(z)
		if r.Invert {
			p = m.inverse(p)
		}
		return slice.fill(p, channelOf(r.Layer), strength)
	})
}

// paintBall applies a stroke in a volume, where it is a ball at the stroke's end.
func (m *Map) paintBall(p *scene.Paint, radius, soft int64) rows {
	ball := shell(m.place(p.To), m.depthOf(p.To, int64(m.Depth)*cell/2), 0, radius, soft)
	return m.eachSlice(func(slice *Map, z int64) rows { return slice.lay(p.Pigment, ball(z)) })
}
