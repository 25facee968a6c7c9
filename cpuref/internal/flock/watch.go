package flock

import (
	"iter"

	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/rules"
)

// Watch hands each neighbour that a boid can see to the steering, and returns the sums.
func Watch(f *rules.Flock, id uint32, b rules.Boid, rows iter.Seq[[]Neighbour]) (sums Sums) {
	kind, ahead := &f.Species[b.Species], b.Velocity.Resized(fixed.Unit)
	here, size, sight2 := b.Place.Floor(f.Shift), f.Size.Floor(f.Shift), max(kind.Vision2, kind.Personal2)
	for row := range rows {
		for i := range row {
			// This is Offset, with what is the same for every neighbour worked out once.
			other := &row[i]
			offset := other.Place.Floor(f.Shift).Minus(here)
			if f.Wraps != 0 {
				offset = shortWays(offset, size)
			}
			distance2 := offset.Dot(offset)
			if distance2 >= sight2 || other.ID == id || offset.Peak() >= (1<<14) || !inView(kind, ahead, offset, distance2) {
				continue
			}
			seen := sighting{other, offset, distance2, (kind.Relations >> (2 * other.Species)) & 3}
			follow(kind, &seen, &sums)
			if distance2 < kind.Personal2 || distance2 == 0 || seen.relation >= rules.Flees {
				heed(kind, &seen, &sums)
			}
		}
	}
	return sums
}
