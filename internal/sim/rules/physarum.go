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
	"github.com/throng/throng/internal/sim/tubes"
)

// The number formats of Physarum.
const (
	// SensorFraction is the fractional bits of a sensor's distance, which leave room for a product with a unit.
	SensorFraction = 5
	// AttractionFraction is the fractional bits of Slime.Attraction.
	AttractionFraction = 28
	// ResponseLevels is the number of rows in each species' table of responses.
	ResponseLevels = 1024
	// SlimeWords is the size of an agent in a State: x, y, and the heading with the species above it.
	SlimeWords = 3
)

// The rules for turning.
const (
	Strongest = iota
	Jones
	Straight
	Sampling
)

// Motion is where an agent looks, and how far it turns and moves.
type Motion struct {
	// The middle sensor is at Front, and the others are Along the heading and Across it.
	// All three have SensorFraction fractional bits.
	Front, Along, Across int32
	TurnAngle, Speed     int32
	_                    [3]int32
}

// Slime is one species. Its twin is in shaders/slime/world.glsl.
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
	// DepositShift brings the Deposit within 2^20.
	DepositShift uint32
	Sharpness    int32 // with 16 fractional bits
	Hunger       int32
	// The ids from First on, so many of them, are born where this species is.
	First, Count uint32
	Feed         uint32 // what the heaviest crumb lays
	_            [1]int32
}

// Physarum is the rules of the slime mould.
type Physarum struct {
	Width, Height, Depth int32 // which is 1 in a flat world
	Bounce               bool
	Exclusive            bool
	Trail
	Species []Slime
	// Responses holds ResponseLevels rows for each species, or nothing if none responds to the trail.
	Responses []Motion
	// Reach is the farthest, in whole cells, that any agent senses or moves.
	Reach   int32
	Terrain *terrain.Map
	Rich
	Growth Growth
	// Tubes is nil unless foods pump fluid.
	Tubes *tubes.Rules

	layout      Layout
	tables      []responseTable
	birthplaces *birthplaces
}

func compilePhysarum(s *scene.Scene, ground *terrain.Map, previous Rules) (Rules, error) {
	p := &Physarum{
		Width: ground.Width, Height: ground.Height, Depth: ground.Depth,
		Bounce: s.World.Edge == scene.Bounce, Exclusive: s.World.Exclusive, Terrain: ground, layout: layoutOf(s, SlimeWords),
	}
	l, old := &p.layout, SlimeOf(previous)
	l.Width, l.Height, l.Depth, l.Planes, l.Variant = int(p.Width), int(p.Height), int(p.Depth), len(s.Species), int(Flag(p.Exclusive))
	l.Fraction, l.Traced, l.TraceWords = int(s.Trail.FractionBits), s.IsTraced(), l.Planes*SurveyBins
	if cells := l.Planes * l.PlaneCells(); s.Is3D() {
		l.AgentWords = SporeWords
	} else {
		l.TraceWords, l.VelocityWords, l.MemoryWords = l.TraceWords+cells, 2*l.Agents, 2*cells
	}
	p.compileTrail(&s.Trail, old)
	p.compileGrowth(s)
	if err := p.compileRich(s, &cmp.Or(old, new(Physarum)).Rich); err != nil {
		return nil, err
	}
	for i := range s.Species {
		p.Species = append(p.Species, p.compileSlime(s, i))
	}
	p.compileResponses(s, old)
	if old != nil && old.layout == p.layout && old.birthplaces.serves(s) {
		p.birthplaces, old.birthplaces.scene = old.birthplaces, s // the newest scene is the quickest to compare with the next
	} else {
		p.birthplaces = &birthplaces{scene: s, layout: p.layout}
	}
	if s.Is3D() {
		return &Volume{p}, nil
	}
	return p, nil
}

func (p *Physarum) compileSlime(s *scene.Scene, species int) Slime {
	m, c := &s.Species[species].Slime, &p.Characters[species]
	slime := Slime{
		Motion:    responseOf(c).motion([4]int32{}),
		Rule:      c.Rule,
		Jitter:    c.Jitter,
		Hold:      fixed.Share(m.Hold),
		Respawn:   fixed.Share(m.Respawn),
		Sharpness: fixed.From(m.Sharpness, 16),
		Count:     uint32(p.layout.Agents),
	}
	slime.lay(m, &s.Trail, p.Cap)
	if s.Start == "" { // a file has its species in any order
		slime.Count = uint32(p.layout.Census[species])
		for _, count := range p.layout.Census[:species] {
			slime.First += uint32(count)
		}
	}
	for j, weight := range m.Attraction {
		slime.Attraction[j] = fixed.From(weight, AttractionFraction)
	}
	return slime
}

// Layout is the shape of the state.
func (p *Physarum) Layout() Layout { return p.layout }

// Respawns reports whether any species respawns.
func (p *Physarum) Respawns() bool {
	return slices.ContainsFunc(p.Species, func(s Slime) bool { return s.Respawn > 0 || s.Hunger > 0 })
}

// Births returns the agents as they were born, or nil if no species respawns.
func (p *Physarum) Births() ([]uint32, error) {
	if !p.Respawns() {
		return nil, nil
	}
	err := p.birthplaces.keep()
	return p.birthplaces.kept, msg.Input(err)
}

// Columns names what Describe gives.
func (p *Physarum) Columns() []string { return []string{"species", "x", "y", "heading"} }

// Describe appends an agent's values.
func (p *Physarum) Describe(values []float64, agent []uint32) []float64 {
	if isDead(agent) {
		return values
	}
	return append(values, float64((agent[2]>>16)+1),
		fixed.Float(int32(agent[0]), Fraction), fixed.Float(int32(agent[1]), Fraction), fixed.Degrees(int32(agent[2]&0xffff)))
}

// Check refuses agents that are outside the world or of no species.
func (p *Physarum) Check(s State) error {
	for id := range p.layout.Agents {
		a := s.Agents[id*SlimeWords:]
		species := (a[2] >> 16) &^ uint32(Dead*Flag(p.layout.Grows))
		if a[0] >= uint32(p.Width)<<Fraction || a[1] >= uint32(p.Height)<<Fraction || int(species) >= len(p.Species) {
			return fmt.Errorf("agent %d is not in the world", id)
		}
	}
	if _, velocities := p.layout.Velocities(s); slices.ContainsFunc(velocities, func(v uint32) bool { return v+(1<<25) > 1<<26 }) {
		return errors.New("an agent is faster than any can be")
	}
	return nil
}

// Weighs reports whether any species smells other trails than its own, or that more or less strongly than it is.
func (p *Physarum) Weighs() bool {
	return len(p.Species) > 1 || p.Species[0].Attraction[0] != 1<<AttractionFraction
}
