package scene

import (
	"errors"
	"fmt"
	"slices"
)

// IsVolume reports whether the world is slime's, in three dimensions.
func (s *Scene) IsVolume() bool { return s.Is3D() && s.HasTrail() }

// Cut is the part of a volume that the picture shows.
type Cut struct {
	ClipFrom, ClipTo []float64
	Slice, SliceAt   float64
}

func (c *Cut) params() []Param {
	return []Param{
		list("clip_from", &c.ClipFrom, 3, 3, 0, 1, 0, 0, 0).slider(0, 1).
			help("In 3D, one corner of the box that is shown, as a share of each side."),
		list("clip_to", &c.ClipTo, 3, 3, 0, 1, 1, 1, 1).slider(0, 1).
			help("The opposite corner."),
		number("slice", &c.Slice, 1, 0.001, 1).slider(0.005, 1).
			help("In 3D, the thickness of the slab that is shown, which faces the camera. At 1 it is the world's diagonal."),
		number("slice_at", &c.SliceAt, 0.5, 0, 1).slider(0, 1).
			help("The middle of that slab, from the near end of the diagonal to the far."),
	}
}

// checkVolume refuses what only flat slime has.
func (s *Scene) checkVolume() error {
	var flat string
	switch {
	case !s.Is3D():
		return nil
	case s.Growth.Active:
		flat = "growth.active"
	case s.World.Exclusive:
		flat = "world.exclusive"
	case slices.ContainsFunc(s.Species, func(sp Species) bool { return sp.Slime.Inertia > 0 }):
		flat = "species.inertia"
	case s.Has(Zone):
		flat = "a [[zone]]"
	case s.Has(Flow):
		flat = "a [[flow]]"
	case slices.ContainsFunc(s.Regions, func(r Region) bool { return r.Shape == Opening }):
		return errors.New(`only strands have the shape "opening"; make the wall of boxes`)
	default:
		return nil
	}
	return fmt.Errorf("%s is only for flat slime; take it out, or give world.size two numbers", flat)
}
