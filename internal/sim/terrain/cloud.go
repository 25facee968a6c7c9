package terrain

import (
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// Crumb is a cell that has weighted points of food, and their weight as a fixed.Share of the heaviest cell's.
type Crumb struct{ Cell, Share uint32 }

// grain is a point with its cell above its weight, so that sorting brings a cell's points together.
type grain uint64

func (m *Map) grainAt(place [3]int32, weight uint32) grain {
	x, y, z := max(0, min(place[0], m.Width-1)), max(0, min(place[1], m.Height-1)), max(0, min(place[2], m.Depth-1))
	return (grain((z*m.Height+y)*m.Width+x) << 32) | grain(weight)
}

// tabled finds the cell of each point of a table.
func (m *Map) tabled(s *scene.Scene, table scene.Points) []grain {
	lattice, bounds, grains := s.Lattice(), table.Bounds(), make([]grain, table.Len())
	for i := range grains {
		var place [3]int32
		shares, weight := table.At(i)
		for axis := range s.World.Size {
			least := bounds[0][axis]
			place[axis] = int32(math.Floor((least - lattice.Corner[axis] + float64(shares[axis]*(bounds[1][axis]-least))) / lattice.Spacing[axis]))
		}
		grains[i] = m.grainAt(place, weight)
	}
	return grains
}

// drawCloud adds a food's points to the crumbs. Those of any other layer fill their cells.
func (m *Map) drawCloud(s *scene.Scene, r *scene.Region, strength uint32) {
	var grains []grain
	if r.Shape == scene.Table {
		grains = m.tabled(s, s.Points(r))
	} else {
		grains = m.galaxies(s, r)
	}
	if r.Layer == scene.Food {
		m.addCrumbs(grains, r.Strength)
		return
	}
	m.each(patch{}, nil)
	for _, g := range grains {
		m.raise(&m.Cells[g>>32], channelOf(r.Layer), strength)
	}
}

// addCrumbs sums the weights in each cell, as integers, so the order of a table's rows does not matter.
func (m *Map) addCrumbs(grains []grain, strength float64) {
	eachCell := func(visit func(cell uint32, weight uint64)) {
		var sum uint64
		for i, g := range grains {
			if sum += uint64(uint32(g)); i+1 == len(grains) || grains[i+1]>>32 != g>>32 {
				visit(uint32(g>>32), sum)
				sum = 0
			}
		}
	}
	slices.Sort(grains)
	heaviest := uint64(1)
	eachCell(func(_ uint32, weight uint64) { heaviest = max(heaviest, weight) })
	earlier := m.Crumbs
	m.Crumbs = nil
	eachCell(func(cell uint32, weight uint64) {
		share := fixed.Share(float64(weight) / float64(heaviest) * strength)
		for ; len(earlier) > 0 && earlier[0].Cell < cell; earlier = earlier[1:] {
			m.Crumbs = append(m.Crumbs, earlier[0])
		}
		if len(earlier) > 0 && earlier[0].Cell == cell { // as where any two foods overlap
			share, earlier = max(share, earlier[0].Share), earlier[1:]
		}
		if share > 0 {
			m.Crumbs = append(m.Crumbs, Crumb{cell, share})
		}
	})
	m.Crumbs = append(m.Crumbs, earlier...)
}
