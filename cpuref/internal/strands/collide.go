package strands

import (
	"sync/atomic"

	"github.com/throng/throng/cpuref/internal/flock"
	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/rules"
)

// collide pushes each body out of half of every overlap that it has, all at once, and reports whether any moved.
func (b *Bundle) collide(turn *rules.Turn) bool {
	var moved atomic.Bool
	b.each(func(id uint32) {
		body := &b.pushed[id]
		radius := b.Strands.Strands[body.Species].Radius
		var push rules.Vector
		for other := range b.grid.Near(b.bodies[id].Place) {
			away, touch := body.Place.Minus(other.Place), radius+b.Strands.Strands[other.Species].Radius
			if other.ID == id || away.Peak() >= touch || away.Dot(away) >= touch*touch {
				continue
			}
			overlap := touch - int32(fixed.Sqrt(uint64(away.Dot(away))))
			if away == (rules.Vector{}) {
				away = flock.Apart(turn.Key, other.ID, id, 3)
			}
			// A little more than half converges faster, and ends the overlap despite rounding.
			push = push.Plus(away.Resized(overlap*5/8 + 2))
		}
		if push != (rules.Vector{}) {
			body.Place = b.moved(body.Place, push.Limited(radius), body.Species)
			moved.Store(true)
		}
	})
	b.grid.Follow(b.pushed)
	return moved.Load()
}
