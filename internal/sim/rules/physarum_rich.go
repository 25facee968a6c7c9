package rules

import (
	"errors"
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// Area is where a zone or a flow acts. Its twin is in shaders/physarum/area.glsl.
type Area struct {
	Left, Top, Width, Height int32 // of its mask, in cells
	First                    int32 // its first byte in Rich.Masks
	Outside                  int32 // the level beyond the mask
	Strength                 int32 // out of 256
	Only                     int32 // a bit for each species that it applies to
}

// Zone is an area in which agents have another character. Its twin is in shaders/physarum/rich.glsl, as is Flow's.
type Zone struct {
	Area      Area
	Character Character
}

// The kinds of flow.
const (
	Wind = iota
	Vortex
	Noise
	Contours
)

// Flow is an area that carries agents.
type Flow struct {
	Area Area
	// Noise is the sum of these plane waves: two numbers by which a place gives its phase, and two for its push, as units.
	Ripples [6][4]int32
	Centre  [2]int32
	Push    [2]int32 // what the flow makes of a unit that points along x
	Kind    int32
	Reach   int32 // how far apart a contour's levels are read
	Churn   int32 // an angle to a step
	Salt    int32
}

// Rich is what the rich rule has beyond the plain one. A step follows that rule only if it needs any of it.
type Rich struct {
	Characters []Character // of the species
	Brush      Character
	Zones      []Zone
	Flows      []Flow
	// Masks has the levels of all areas, four to a word.
	Masks []uint32
	// Coasts means that some character has inertia, so agents keep a velocity, and Holds that some species holds to its nest.
	Coasts, Holds bool

	needed bool
	masks  []*terrain.Mask
}

// IsRich reports whether a step follows the rich rule.
func (p *Physarum) IsRich(now *Inputs) bool {
	return p.needed || now.Gesture == Carry || now.HasWaves()
}

// compileRich keeps the old rules' masks, if it can.
func (p *Physarum) compileRich(s *scene.Scene, old *Rich) error {
	r := &p.Rich
	r.Brush = characterOf(s.Brush.Motion(), &s.Trail)
	r.Coasts = r.Brush.Inertia > 0
	for i := range s.Species {
		m := &s.Species[i].Slime
		r.Characters = append(r.Characters, characterOf(m.Motion, &s.Trail))
		r.Coasts, r.Holds, r.needed = r.Coasts || m.Inertia > 0, r.Holds || m.Hold > 0, r.needed || !m.FitsTable() || m.Hunger > 0
	}
	bytes := 0
	area := func(region *scene.Region) Area {
		mask := terrain.DrawMask(s, region, old.masks)
		a := areaOf(s, region, mask, bytes)
		r.masks, bytes = append(r.masks, mask), bytes+len(mask.Levels)
		return a
	}
	for _, region := range s.Areas(scene.Zone) {
		zone := Zone{area(region), characterOf(region.Blend.Motion(), &s.Trail)}
		r.Zones, r.Coasts = append(r.Zones, zone), r.Coasts || zone.Character.Inertia > 0
	}
	for i, region := range s.Areas(scene.Flow) {
		r.Flows = append(r.Flows, p.flowOf(s, region, area(region), uint32(i)))
	}
	if bytes >= 1<<29 {
		return errors.New("the zones and flows cover over 2^29 cells in all; make them smaller, or use fewer")
	}
	r.needed = r.needed || r.Coasts || r.Holds || r.masks != nil || p.Terrain.Own != nil || s.Growth.Active || s.Is3D()
	if r.Masks = old.Masks; !slices.Equal(r.masks, old.masks) {
		r.Masks = packMasks(r.masks, bytes)
	}
	return nil
}

func areaOf(s *scene.Scene, r *scene.Region, mask *terrain.Mask, first int) Area {
	bounds := mask.Bounds.Add(terrain.Anchor(s, r))
	a := Area{
		Left: int32(bounds.Min.X), Top: int32(bounds.Min.Y), Width: int32(bounds.Dx()), Height: int32(bounds.Dy()),
		First: int32(first), Outside: int32(mask.Outside), Strength: fixed.From(r.Strength, 8) * Flag(r.Active),
	}
	for species := range s.Species {
		a.Only |= Flag(r.Applies(species)) << species
	}
	return a
}

func packMasks(masks []*terrain.Mask, bytes int) []uint32 {
	words, at := make([]uint32, bytes/4+1), 0
	for _, mask := range masks {
		for _, level := range mask.Levels {
			words[at/4] |= uint32(level) << (8 * (at % 4))
			at++
		}
	}
	return words
}

func (p *Physarum) flowOf(s *scene.Scene, r *scene.Region, area Area, index uint32) Flow {
	c, anchor, dice := &r.Current, terrain.Anchor(s, r), fixed.NewDice(s.Seed, (1<<31)|(2+index))
	direction, speed := fixed.Angle(c.Direction), fixed.From(c.Speed, Fraction)
	f := Flow{
		Area: area, Kind: int32(slices.Index(scene.FlowKinds, c.Kind)), Reach: max(2, int32(max(r.Soft, r.Blur)/2)), Churn: fixed.Angle(c.Churn), Salt: int32(dice.Roll()),
		Centre: [2]int32{int32(anchor.X) << Fraction, int32(anchor.Y) << Fraction}, Push: [2]int32{fixed.Cosine(direction, speed), fixed.Sine(direction, speed)},
	}
	for i := range f.Ripples {
		// Each has a whole number of crests along each side, so that it joins round a torus, and pushes along its crests, so that it piles nothing up.
		bearing, length := (int32(i)*fixed.HalfTurn+dice.Below(fixed.HalfTurn))/int32(len(f.Ripples)), c.EddySize*float64(96+dice.Below(96))/64
		crests := func(side, unit int32) int64 {
			return int64(math.Round(float64(side) * fixed.Float(unit, fixed.UnitFraction) / length))
		}
		across, down := crests(p.Width, fixed.Cos(bearing)), crests(p.Height, fixed.Sin(bearing))
		if across == 0 && down == 0 {
			across, down = int64(i%2), int64(1-i%2)
		}
		x, y := (across<<32)/int64(p.Width), (down<<32)/int64(p.Height)
		push := Vector{X: int32(-y >> 4), Y: int32(x >> 4)}.Resized(fixed.Unit / 2)
		f.Ripples[i] = [4]int32{int32(x), int32(y), push.X, push.Y}
	}
	return f
}
