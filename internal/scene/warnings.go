package scene

import (
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/files/toml"
)

// Warnings describes what a resolved scene has outside its world, where it can have no effect, and other likely mistakes.
func (s *Scene) Warnings() (warnings []string) {
	seen := map[Layer]int{}
	for i := range s.Regions {
		r := &s.Regions[i]
		if seen[r.Layer]++; r.Active && r.Shape != Everywhere && !r.Shape.IsCloud() && r.isOutside(&s.World) {
			warnings = append(warnings, fmt.Sprintf("%s.%d is outside %s", r.Layer, seen[r.Layer], s.World.extent()))
		}
	}
	if s.HasTable() && s.World.Edge == Wrap && s.World.Margin > 0 {
		warnings = append(warnings, `the world wraps, so slime may join a table's points across its edges; set world.edge = "bounce" or, for periodic data, world.margin = 0`)
	}
	for id, rows := 0, s.AgentTable(); id < rows.Len() && !s.Is3D(); id++ {
		if rows.At(id).Position[2] != 0 {
			return append(warnings, s.Start+" has a column z, which a flat world leaves out")
		}
	}
	return warnings
}

// extent describes the world to someone who has missed it.
func (w *World) extent() string {
	if f := w.Frame; f.Upward {
		return fmt.Sprintf("%s, which spans x from %.1f to %.1f and y from %.1f to %.1f; use the plan's own coordinates", w.Plan, f.Left, f.Left+w.Size[0], f.Top-w.Size[1], f.Top)
	}
	return "the world of " + toml.FormatList(w.Size...) + "; move it, or resize the scene with --scale, which moves regions too"
}

// isOutside reports whether the box round a region is wholly outside a world.
func (r *Region) isOutside(world *World) bool {
	var least [3]float64
	if f := world.Frame; f.Upward {
		least[0], least[1] = f.Out(0, world.Size[1])
	}
	for axis, side := range world.Size {
		places, reach := []float64{least[axis] + side/2}, side/2
		if axis < len(r.At) {
			places[0] = r.At[axis]
		}
		if axis < len(r.Size) {
			reach = r.Size[axis] / 2
		}
		if r.Shape.HasPoints() && axis < 2 {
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
		case Polygon:
			reach = 0
		case Opening:
			if reach = r.Width / 2; axis > 0 {
				reach = math.Inf(1)
			}
		}
		if reach += r.Soft + r.Blur; slices.Max(places)+reach < least[axis] || slices.Min(places)-reach > least[axis]+side {
			return true
		}
	}
	return false
}
