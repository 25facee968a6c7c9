package slime

import (
	"math/bits"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// survey keeps a fading histogram of each trail, or trace, from which the picture takes its levels.
func (f *Field) survey(now *rules.Inputs) {
	due, fade := rules.Surveys(now.Tick)
	if !due {
		return
	}
	for bin, count := range f.histogram {
		f.histogram[bin] = count - ((count + (1 << fade) - 1) >> fade)
	}
	cells := uint32(f.Plane(1))
	samples := min(cells, rules.SurveySamples)
	for species := range f.Species {
		for sample := range samples {
			cell := sample
			if samples < cells {
				cell = fixed.MulHigh(fixed.Hash(sample^now.Key), cells)
			}
			f.histogram[species*rules.SurveyBins+binOf(f.Result()[uint32(species)*cells+cell])] += 16
		}
	}
}

// binOf is a logarithm, with eight bins to each doubling.
func binOf(trail uint32) int {
	octave := max(bits.Len32(trail)-4, 0)
	return octave*8 + int(trail>>octave)
}
