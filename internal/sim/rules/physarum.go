package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/msg"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/fixed"
	"github.com/throng/throng/internal/sim/terrain"
)

// The number formats of Physarum.
const (
	// TrailFraction is the fractional bits of a cell, which has 16 whole ones.
	TrailFraction = 10
	// SensorFraction is the fractional bits of a sensor's distance, which leave room for a product with a unit.
	SensorFraction = 5
	// AttractionFraction is the fractional bits of Slime.Attraction.
	AttractionFraction = 28
	// ResponseLevels is the number of rows in each species' table of responses.
	ResponseLevels = 1024
	// SlimeWords is the size of an agent in a State: x, y, and the heading with the species above it.
	SlimeWords = 3
	// SurveyBins is the size of each species' histogram, with which State.Traces begins. The visits follow.
	SurveyBins = 256
	// SurveySamples is the cells of each species that a survey reads.
	SurveySamples = 1 << 15
	// MostRemembered bounds the visits that go into a cell's mean.
	MostRemembered = 0x3ffff
	// RememberedFraction is the fractional bits of that mean.
	RememberedFraction = 8
)

// The rules for turning.
const (
	Strongest = iota
	Jones
	Straight
)

// Motion is where an agent looks, and how far it turns and moves.
type Motion struct {
	// The middle sensor is at Front, and the others are Along the heading and Across it.
	// All three have SensorFraction fractional bits.
	Front, Along, Across int32
	TurnAngle, Speed     int32
	_                    [3]int32
}

// Slime is one species. Its twin is in shaders/physarum/world.glsl.
type Slime struct {
	Motion
	Attraction  [scene.MaxSpecies]int32
	Rule        int32
	Jitter      int32
	Respawn     uint32 // a fixed.Share
	Sensitivity uint32 // a row of the responses is MulHigh(trail << 2, Sensitivity); zero if there are none
	Deposit     uint32
	MostVisits  uint32 // enough to fill a cell, and too few to overflow it
	Food, Light int32  // for each level of the terrain
	Hold        uint32 // a fixed.Share
	_           [3]int32
}

// Physarum is the rules of the slime mould.
type Physarum struct {
	Width, Height int32
	Bounce        bool
	Exclusive     bool
	Blur          scene.Blur
	BlurRadius    int32
	Keep          uint32 // a fixed.Share
	Cap           uint32
	// DepositPower is a fixed.Share.
	DepositPower uint32
	Species      []Slime
	// Responses holds ResponseLevels rows for each species, or nothing if none responds to the trail.
	Responses []Motion
	// Reach is the farthest, in whole cells, that any agent senses or moves.
	Reach   int32
	Terrain *terrain.Map
	Rich

	layout      Layout
	tables      []responseTable
	birthplaces *birthplaces
}

func compilePhysarum(s *scene.Scene, ground *terrain.Map, previous Rules) (Rules, error) {
	p := &Physarum{
		Width: int32(s.World.Size[0]), Height: int32(s.World.Size[1]),
		Bounce: s.World.Edge == scene.Bounce, Exclusive: s.World.Exclusive,
		Blur: s.Trail.Blur, BlurRadius: int32(s.Trail.BlurRadius),
		Keep: fixed.Share(s.Trail.Keep), Cap: uint32(fixed.From(s.Trail.Cap, TrailFraction)), DepositPower: fixed.Share(s.Trail.DepositPower),
		Terrain: ground, layout: layoutOf(s, SlimeWords),
	}
	l := &p.layout
	l.Width, l.Height, l.Planes, l.Variant = int(p.Width), int(p.Height), len(s.Species), int(Flag(p.Exclusive))
	if l.Cells() >= 1<<30 {
		return nil, fmt.Errorf("%d species on %d×%d cells are over the limit of 2^30 cells in all; use a smaller world", l.Planes, l.Width, l.Height)
	}
	l.TraceWords = l.Planes*SurveyBins + int(l.Cells())
	l.VelocityWords, l.MemoryWords = 2*l.Agents, 2*int(l.Cells())

	old, _ := previous.(*Physarum)
	if err := p.compileRich(s, &cmp.Or(old, new(Physarum)).Rich); err != nil {
		return nil, err
	}
	for i := range s.Species {
		p.Species = append(p.Species, p.compileSlime(&s.Species[i].Slime, &p.Characters[i]))
	}
	p.compileResponses(s, old)
	if old != nil && old.layout == p.layout && old.birthplaces.serves(s) {
		p.birthplaces, old.birthplaces.scene = old.birthplaces, s // the newest scene is the quickest to compare with the next
	} else {
		p.birthplaces = &birthplaces{scene: s, layout: p.layout}
	}
	return p, nil
}

func (p *Physarum) compileSlime(m *scene.Slime, c *Character) Slime {
	slime := Slime{
		Motion:  responseOf(c).motion([4]int32{}),
		Rule:    c.Rule,
		Jitter:  c.Jitter,
		Hold:    fixed.Share(m.Hold),
		Respawn: fixed.Share(m.Respawn),
		Deposit: uint32(fixed.From(m.Deposit, TrailFraction)),
		Food:    fixed.From(m.Food/255, TrailFraction),
		Light:   fixed.From(m.Light/255, TrailFraction),
	}
	slime.MostVisits = p.Cap/max(slime.Deposit, 1) + 1
	for j, weight := range m.Attraction {
		slime.Attraction[j] = fixed.From(weight, AttractionFraction)
	}
	return slime
}

// Layout is the shape of the state.
func (p *Physarum) Layout() Layout { return p.layout }

// Respawns reports whether any species respawns.
func (p *Physarum) Respawns() bool {
	return slices.ContainsFunc(p.Species, func(s Slime) bool { return s.Respawn > 0 })
}

// Saturates reports whether the deposit on a cell grows more slowly than the agents there.
func (p *Physarum) Saturates() bool { return p.DepositPower < 1<<31 }

// Births returns the agents as they were born, or nil if no species respawns.
func (p *Physarum) Births() ([]uint32, error) {
	if !p.Respawns() {
		return nil, nil
	}
	err := p.birthplaces.keep()
	return p.birthplaces.kept, msg.Input(err)
}

// GaussianWeights returns the binomial weights of the gaussian blur, from the centre outward. Both sides sum to 2^32.
func GaussianWeights(radius int32) (weights [scene.MaxBlurRadius + 1]uint32) {
	r := uint64(radius)
	choose := uint64(1)
	for k := uint64(0); k <= r; k++ {
		weights[r-k] = uint32(choose << (32 - 2*r))
		choose = choose * (2*r - k) / (k + 1)
	}
	return weights
}

// TrailUnits converts a cell of the trail to the units of species.deposit.
func TrailUnits(cell uint32) float32 { return float32(cell) / (1 << TrailFraction) }

// Reciprocal returns what a sum of n cells is multiplied by, in a MulHigh, for its mean.
func Reciprocal(n uint32) uint32 { return ^uint32(0)/n + 1 }

// Surveys reports whether a step ends with a survey of the trail, and the shift by which the old histogram then fades.
// The trail changes fastest at the start, so the levels follow it more closely there.
func Surveys(tick uint32) (due bool, fade uint32) {
	if tick < 32 {
		return true, 1
	}
	return tick%4 == 3, 3
}

// Columns names what Describe gives.
func (p *Physarum) Columns() []string { return []string{"species", "x", "y", "heading"} }

// Describe appends an agent's values.
func (p *Physarum) Describe(values []float64, agent []uint32) []float64 {
	return append(values, float64((agent[2]>>16)+1),
		fixed.Float(int32(agent[0]), Fraction), fixed.Float(int32(agent[1]), Fraction), fixed.Degrees(int32(agent[2]&0xffff)))
}

// Check refuses agents that are outside the world or of no species.
func (p *Physarum) Check(s State) error {
	for id := range p.layout.Agents {
		a := s.Agents[id*SlimeWords:]
		if a[0] >= uint32(p.Width)<<Fraction || a[1] >= uint32(p.Height)<<Fraction || int(a[2]>>16) >= len(p.Species) {
			return fmt.Errorf("agent %d is not in the world", id)
		}
	}
	if _, velocities := p.layout.Velocities(s); slices.ContainsFunc(velocities, func(v uint32) bool { return v+(1<<25) > 1<<26 }) {
		return errors.New("an agent is faster than any can be")
	}
	return nil
}
