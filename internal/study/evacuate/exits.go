package evacuate

import (
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// exitMap has the connected patches of exit, in reading order.
type exitMap struct {
	patchOf []int32 // for each cell, from 1
	exits   []Exit
}

// ExitsOf returns the number and the middle of each of a crowd's exits.
func ExitsOf(c *rules.Crowd) []Exit { return mapExits(c, nil).exits }

// mapExits counts a place where anyone left as an exit too, since the timeline may have opened it later.
func mapExits(c *rules.Crowd, runs []Run) exitMap {
	f, marked := c.Floor, make([]bool, c.Floor.Count())
	// blot marks the cells within reach of one, so that near patches join.
	blot := func(cell, reach int32) {
		for y := max(cell/f.Width-reach, 0); y <= min(cell/f.Width+reach, f.Height-1); y++ {
			for x := max(cell%f.Width-reach, 0); x <= min(cell%f.Width+reach, f.Width-1); x++ {
				marked[y*f.Width+x] = true
			}
		}
	}
	for cell := range f.Count() {
		if f.IsExit(cell) {
			blot(cell, 2) // JPEG leaves specks beside an exit
		}
	}
	for _, run := range runs {
		for _, p := range run.People {
			if cell := f.CellUnder(p.Place); p.IsOut() && !marked[cell] {
				blot(cell, int32(f.Density/2))
			}
		}
	}
	m := exitMap{patchOf: make([]int32, f.Count())}
	for i, patch := range f.Patches(func(cell int32) bool { return marked[cell] }) {
		var middle mean
		for _, cell := range patch {
			m.patchOf[cell] = int32(i + 1)
			middle.add(f.Middle(cell))
		}
		x, y := c.Coordinates(middle.place())
		m.exits = append(m.exits, Exit{X: x, Y: y})
	}
	m.number(c)
	return m
}

// number gives each [[exit]]'s own number to the first patch of it that has none, and the later numbers to the rest.
func (m exitMap) number(c *rules.Crowd) {
	regions := c.Scene().Areas(scene.Exit)
	for n, r := range regions {
		cells := c.Terrain.Under(c.Scene(), r)
		if i := slices.IndexFunc(cells, func(cell int32) bool { return m.patchOf[cell] > 0 && m.exits[m.patchOf[cell]-1].Number == 0 }); i >= 0 {
			m.exits[m.patchOf[cells[i]]-1].Number = n + 1
		}
	}
	last := len(regions)
	for i := range m.exits {
		if m.exits[i].Number == 0 {
			last++
			m.exits[i].Number = last
		}
	}
}

// mean is that of some places.
type mean struct{ x, y, count int64 }

func (m *mean) add(p rules.Vector) { m.x, m.y, m.count = m.x+int64(p.X), m.y+int64(p.Y), m.count+1 }

func (m *mean) place() rules.Vector {
	return rules.Vector{X: int32(m.x / m.count), Y: int32(m.y / m.count)}
}
