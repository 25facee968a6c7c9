package crowd

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// How sources let people in. Its twin is shaders/crowd/admit.glsl.

// hasRoom reports whether a newcomer is clear of everyone, even after their step.
func (c *People) hasRoom(id uint32, p *rules.Person) bool {
	for row := range c.grid.Near(p.Place) {
		for _, other := range row {
			if other.Place.Minus(p.Place).Length() < c.RadiusOf(id, p.Species)+c.RadiusOf(other.ID, other.Species)+rules.Fastest {
				return false
			}
		}
	}
	return true
}

// admit credits each inlet, and lets in the first person who is due and has room. The inlets take turns to be first.
func (c *People) admit(now *rules.Inputs) {
	admitted := false
	for turn := range uint32(len(c.Inlets)) {
		i := (now.Tick + turn) % uint32(len(c.Inlets))
		inlet := c.Inlets[i]
		credit, id := &c.counters[rules.CreditWord+i], c.counters[inlet.Species]
		if !admitted && inlet.Rate > 0 && inlet.Count > 0 && *credit >= rules.Due && id < c.Walkers[inlet.Species].End {
			place := c.Places[2*(inlet.First+int32(fixed.MulHigh(fixed.Random(now.Key, i, rules.ForPlace), uint32(inlet.Count)))):]
			p := rules.Person{Place: rules.Vector{X: int32(place[0]), Y: int32(place[1])}, Species: inlet.Species, Stage: rules.Inside, Entered: now.Tick + 1}
			if admitted = c.hasRoom(id, &p); admitted {
				c.next[id], c.counters[inlet.Species], *credit = p, id+1, *credit-rules.Due
			}
		}
		// Those who find no room wait outside, and a second's worth of them may then come in a rush.
		*credit = min(*credit+inlet.Rate, rules.Due+inlet.Rate*scene.CrowdSteps)
	}
}
