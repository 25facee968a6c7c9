package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/files/toml"
)

// Warnings describes what a resolved scene has outside its world, where it can have no effect.
func (s *Scene) Warnings() (warnings []string) {
	seen := map[Layer]int{}
	for i := range s.Regions {
		r := &s.Regions[i]
		if seen[r.Layer]++; r.Active && r.Shape != Everywhere && r.isOutside(s.World.Size) {
			warnings = append(warnings, fmt.Sprintf("%s.%d is outside the world of %s; move it, or resize the scene with --scale, which moves regions too",
				r.Layer, seen[r.Layer], toml.FormatList(s.World.Size...)))
		}
	}
	for id, rows := 0, s.AgentTable(); id < rows.Len() && !s.Is3D(); id++ {
		if rows.At(id).Position[2] != 0 {
			return append(warnings, s.Start+" has a column z, which a flat world leaves out")
		}
	}
	return warnings
}

// isOutside reports whether the box round a region is wholly outside a world.
func (r *Region) isOutside(world []float64) bool {
	for axis, side := range world {
		places, reach := []float64{side / 2}, side/2
		if axis < len(r.At) {
			places[0] = r.At[axis]
		}
		if axis < len(r.Size) {
			reach = r.Size[axis] / 2
		}
		if (r.Shape == Line || r.Shape == Dots) && axis < 2 {
			places = nil
			for point := range slices.Chunk(r.Points, 2) {
				places = append(places, point[axis])
			}
		}
		switch r.Shape {
		case Disc, Dots:
			reach = r.Radius
		case Ring:
			reach = r.Radius + r.Width/2
		case Line:
			reach = r.Width / 2
		case Opening:
			if reach = r.Width / 2; axis > 0 {
				reach = math.Inf(1)
			}
		}
		if reach += r.Soft + r.Blur; slices.Max(places)+reach < 0 || slices.Min(places)-reach > side {
			return true
		}
	}
	return false
}
