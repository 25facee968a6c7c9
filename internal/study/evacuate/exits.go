package evacuate

import "github.com/throng/throng/internal/sim/rules"

// exitMap numbers the connected patches of exit from 1, in reading order.
type exitMap struct {
	numbers []int32 // for each cell
	middles []rules.Vector
}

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
	m := exitMap{numbers: make([]int32, f.Count())}
	for i, patch := range f.Patches(func(cell int32) bool { return marked[cell] }) {
		var middle mean
		for _, cell := range patch {
			m.numbers[cell] = int32(i + 1)
			middle.add(f.Middle(cell))
		}
		m.middles = append(m.middles, middle.place())
	}
	return m
}

// mean is that of some places.
type mean struct{ x, y, count int64 }

func (m *mean) add(p rules.Vector) { m.x, m.y, m.count = m.x+int64(p.X), m.y+int64(p.Y), m.count+1 }

func (m *mean) place() rules.Vector {
	return rules.Vector{X: int32(m.x / m.count), Y: int32(m.y / m.count)}
}
