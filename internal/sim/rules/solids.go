package rules

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
)

// The kinds of solid.
const (
	Sphere = iota
	Block
	// Screen is a wall across the x axis. Extent.X is half its thickness, and Radius that of its hole.
	Screen
)

// skin is the gap that an agent keeps from a solid, which is more than any rounding.
const skin = 64

// Solid is a wall in 3D. Its twin is in shaders/flock/solids.glsl.
type Solid struct {
	Centre Vector
	Kind   int32
	Extent Vector
	Radius int32
}

// Solids is the walls of a 3D world.
type Solids []Solid

func compileSolids(s *scene.Scene) (solids Solids) {
	if !s.Is3D() || s.HasTrail() {
		return nil
	}
	for _, r := range s.Regions {
		if !r.Active || r.Strength < 0.5 {
			continue
		}
		solid := Solid{Centre: fixed.VectorFrom(s.World.Size, Fraction-1), Extent: fixed.VectorFrom(s.World.Size, Fraction-1)}
		if len(r.At) > 0 {
			solid.Centre = fixed.VectorFrom(r.At, Fraction)
		}
		switch r.Shape {
		case scene.Disc:
			solid.Extent, solid.Radius = Vector{}, fixed.From(r.Radius, Fraction)
		case scene.Box:
			if solid.Kind = Block; len(r.Size) > 0 {
				solid.Extent = fixed.VectorFrom(r.Size, Fraction-1)
			}
		default:
			solid.Kind, solid.Extent.X, solid.Radius = Screen, fixed.From(r.Width, Fraction-1), fixed.From(r.Radius, Fraction)
		}
		solids = append(solids, solid)
	}
	return solids
}

// Away returns the unit direction from the solid to a place, and the distance, which is 0 or less inside it.
func (s *Solid) Away(p Vector) (normal Vector, distance int32) {
	offset := p.Minus(s.Centre)
	away := offset.Minus(offset.Clamp(s.Extent.Times(-1), s.Extent))
	if s.Kind == Screen {
		across := Vector{Y: offset.Y, Z: offset.Z}
		// In line with the hole, the nearest part is its rim.
		inward := across.Resized(fixed.Unit).Times(-max(0, s.Radius-across.Length()) >> 8).Round(fixed.UnitFraction - 8)
		if away.Y, away.Z = inward.Y, inward.Z; across == (Vector{}) {
			away.Y = s.Radius
		}
		return away.Resized(fixed.Unit), away.Length()
	}
	return away.Resized(fixed.Unit), away.Length() - s.Radius
}

// Touch reports whether a ball at a place meets any solid.
func (solids Solids) Touch(p Vector, radius int32) bool {
	for i := range solids {
		if _, distance := solids[i].Away(p); distance <= radius {
			return true
		}
	}
	return false
}

// Slide cuts from a ball's move, of at most 2^16, whatever would take it past the plane that touches each solid at its nearest point.
// A move that would still meet a solid is dropped, so none is ever entered. A ball that a solid has appeared around is free to leave.
func (solids Solids) Slide(from, move Vector, radius int32) Vector {
	inside := false
	for i := range solids {
		normal, distance := solids[i].Away(from)
		inside = inside || distance <= radius
		if excess := -fixed.Round(normal.Dot(move), fixed.UnitFraction) - max(distance-radius-skin, 0); excess > 0 && distance > 0 {
			move = move.Plus(normal.Times(excess).Round(fixed.UnitFraction))
		}
	}
	if !inside && solids.Touch(from.Plus(move), radius) {
		return Vector{}
	}
	return move
}
