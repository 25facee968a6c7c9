package scene

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

// Settle fills in the keys that depend on others, and checks the keys against one another.
func (s *Scene) Settle() error {
	if total := s.Agents(); total > MaxAgents {
		return fmt.Errorf("%s agents are over the limit of %s", msg.Count(total), msg.Count(MaxAgents))
	}
	if len(s.Areas(Zone)) > MaxZones || len(s.Areas(Flow)) > MaxFlows {
		return fmt.Errorf("a scene has at most %d zones and %d flows; join those that are alike as dots, a line or an image", MaxZones, MaxFlows)
	}
	for i := range s.Regions {
		if err := s.Regions[i].check(s); err != nil {
			return err
		}
		if r := s.Regions[i]; !s.Is3D() && r.Shape == Opening {
			return fmt.Errorf(`a [[%s]] in a flat world cannot be an "opening"; make it of boxes`, r.Layer)
		} else if !s.Is3D() && (len(r.At) == 3 || len(r.Size) == 3) {
			return fmt.Errorf("a [[%s]] in a flat world takes two numbers for at and size; drop the third, or give world.size three", r.Layer)
		}
	}
	for _, sp := range s.Species {
		if sp.Spawn == InTheNest && !s.Has(Nest) {
			return errors.New(`spawn = "nest" needs a [[nest]] region to spawn in; add one, or choose another spawn`)
		}
	}
	return cmp.Or(s.spec().settle(s), s.checkSolids(), s.checkModulators(), s.checkMeasure())
}

// Has reports whether the scene has a region of the layer.
func (s *Scene) Has(layer Layer) bool {
	return slices.ContainsFunc(s.Regions, func(r Region) bool { return r.Layer == layer })
}

// Areas lists the regions of a layer.
func (s *Scene) Areas(layer Layer) (areas []*Region) {
	for i := range s.Regions {
		if s.Regions[i].Layer == layer {
			areas = append(areas, &s.Regions[i])
		}
	}
	return areas
}

// checkSolids checks the regions of a 3D flock.
func (s *Scene) checkSolids() error {
	if !s.Is3D() || s.HasTrail() {
		return nil
	}
	if len(s.Regions) > MaxSolids {
		return fmt.Errorf("a 3D scene has at most %d walls", MaxSolids)
	}
	for _, r := range s.Regions {
		solid := r.Shape == Disc || r.Shape == Box || r.Shape == Opening && s.Model == Strands
		switch {
		case r.Layer != Wall || !solid || r.Invert:
			return errors.New(`in 3D, a region must be a [[wall]], not inverted, with the shape "disc" for a sphere, "box" or, for strands, "opening"`)
		case len(r.At) == 2 || len(r.Size) == 2:
			return errors.New("in 3D, a wall's at and size take three numbers")
		}
	}
	return nil
}

func (s *Scene) checkWholeSize() error {
	for _, side := range s.World.Size {
		if side != float64(int(side)) {
			return errors.New("world.size must be in whole numbers, not " + toml.FormatList(s.World.Size...))
		}
	}
	return nil
}
