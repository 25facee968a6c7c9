package physarum

import (
	"math"

	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/terrain"
)

// repellent is the scent of a wall: −MaxInt32, as the bits of a cell.
const repellent = math.MaxInt32 + 2

// mixScents fills a row of a species' spare plane with what its sensors would read there:
// the trails by their attraction, and the terrain.
func (s *Slime) mixScents(r *row) {
	scents, first := r.of(s.spare), r.y*s.Width
	clear(scents)
	for other, attraction := range r.kind.Attraction[:len(s.Species)] {
		for x, amount := range s.trail[s.plane(uint8(other))+first:][:len(scents)] {
			scents[x] += uint32(fixed.MulHighSigned(int32(amount<<4), attraction))
		}
	}
	for x := int32(0); s.Terrain.Cells != nil && x < s.Width; x++ {
		scents[x] += uint32(r.kind.Food*s.Terrain.Level(terrain.Food, first+x) - r.kind.Light*s.Terrain.Level(terrain.Light, first+x))
		if s.Terrain.Level(terrain.Wall, first+x) >= terrain.Solid {
			scents[x] = repellent
		}
	}
}
