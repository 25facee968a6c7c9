package strands

import (
	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/rules"
)

// feedBack gives each strand what happened to its body. As in position-based dynamics, the correction
// joins the velocity too, which takes away the motion that caused the overlap and adds none.
func (b *Bundle) feedBack(turn *rules.Turn) {
	b.each(func(id uint32) {
		body, carried := b.pushed[id], b.bodies[id].Place
		steering := flock.Steering(&b.Flock, id, body, b.grid.Near(carried), turn.Key).Round(rules.WeightFraction)
		body.Velocity = body.Velocity.Plus(body.Place.Minus(carried)).Plus(steering).Limited(b.Species[body.Species].MaxSpeed)
		b.bodies[id], b.strand(id)[b.Rider(id)] = body, mass{body.Place, body.Velocity}
		// A cone turns by as much as it moves, so one that is nearly still does not flip.
		b.facings[id] = b.facings[id].Plus(body.Velocity.Times(2)).Resized(fixed.Unit)
	})
}
