package physarum

import (
	"math/bits"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// survey keeps a fading histogram of each trail, from which the picture takes its levels.
func (s *Sim) survey(now *rules.Inputs) {
	due, fade := rules.Surveys(now.Tick)
	if !due {
		return
	}
	for bin, count := range s.histogram {
		s.histogram[bin] = count - ((count + (1 << fade) - 1) >> fade)
	}
	cells := uint32(s.Width * s.Height)
	samples := min(cells, rules.SurveySamples)
	for species := range s.Species {
		for sample := range samples {
			cell := sample
			if samples < cells {
				cell = fixed.MulHigh(fixed.Hash(sample^now.Key), cells)
			}
			s.histogram[species*rules.SurveyBins+binOf(s.trail[uint32(species)*cells+cell])] += 16
		}
	}
}

// binOf is a logarithm, with eight bins to each doubling.
func binOf(trail uint32) int {
	octave := max(bits.Len32(trail)-4, 0)
	return octave*8 + int(trail>>octave)
}
