package measure

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// ofVolume takes the cells as they are, with no blur.
func (v *Values) ofVolume(s *scene.Scene, l rules.Layout, state rules.State) {
	field, cells := l.Result(state), l.PlaneCells()
	in := func(cell int) (sum uint64) {
		for kind := range l.Planes {
			if s.Measure.Counts(kind) {
				sum += uint64(field.Cells[kind*cells+cell])
			}
		}
		return sum
	}
	unit, total, veins := float64(int64(1)<<field.Fraction), uint64(0), 0
	for cell := range cells {
		total += in(cell)
	}
	least := uint64(s.Measure.Vein * unit)
	if s.Measure.Vein == 0 {
		least = total / uint64(cells)
	}
	for cell := range cells {
		veins += int(rules.Flag(in(cell) > least))
	}
	v[Coverage], v[TotalTrail] = float64(veins)/float64(cells), float64(total)/unit
}
