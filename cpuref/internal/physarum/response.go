package physarum

import (
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// The plain rule's response to the trail. Its twin is shaders/physarum/response.glsl.

// motion looks up how the agent responds to its own species' trail under it.
// The sensitivity has 30 fractional bits, so the trail gains 2 before the product drops 32.
func (s *Sim) motion(a agent, kind *rules.Slime) *rules.Motion {
	if s.Responses == nil {
		return &kind.Motion
	}
	level := fixed.MulHigh(s.Cells[s.Plane(a.species)+s.cellOf(a)]<<2, kind.Sensitivity)
	return &s.Responses[uint32(a.species)*rules.ResponseLevels+min(level, rules.ResponseLevels-1)]
}
