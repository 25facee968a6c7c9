package flock

import (
	"iter"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// Watch hands each neighbour that a boid can see to the steering, and returns the sums.
func Watch(f *rules.Flock, id uint32, b rules.Boid, neighbours iter.Seq[*Neighbour]) (sums Sums) {
	kind, ahead := &f.Species[b.Species], b.Velocity.Resized(fixed.Unit)
	for other := range neighbours {
		offset := Offset(&f.Grid, b.Place, other.Place, f.Shift)
		distance2 := offset.Dot(offset)
		if other.ID == id || offset.Peak() >= (1<<14) || distance2 >= max(kind.Vision2, kind.Personal2) || !inView(kind, ahead, offset, distance2) {
			continue
		}
		seen := sighting{other, offset, distance2, (kind.Relations >> (2 * other.Species)) & 3}
		follow(kind, &seen, &sums)
		if distance2 < kind.Personal2 || distance2 == 0 || seen.relation >= rules.Flees {
			heed(kind, &seen, &sums)
		}
	}
	return sums
}
