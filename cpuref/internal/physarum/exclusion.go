package physarum

import (
	"math"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// What happens when an agent cannot have the cell that it wants. The twin is shaders/physarum/exclusion.glsl.

// occupied is the claim of an agent on the cell that it starts a step in. It beats any other.
const occupied = math.MaxUint32

// blocked leaves an agent where it is, with a random heading.
func blocked(id uint32, a agent, now *rules.Inputs) agent {
	a.heading, a.stopped = uint16(fixed.Random(now.Key, id, rules.ForBlocked)), true
	return a
}

// priority shuffles the ids anew at each step. It is a permutation of 28 bits, so no two agents tie.
func priority(id uint32, now *rules.Inputs) uint32 {
	x := ((id + now.Key) * 0x7feb352d) & 0x0fffffff
	x = ((x ^ (x >> 14)) * 0x846ca68b) & 0x0fffffff
	return (x ^ (x >> 14)) + 1
}
