package rules

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/fault"
	"github.com/throng/throng/internal/fixed"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/terrain"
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
	Species       []Slime
	// Responses holds ResponseLevels rows for each species, or nothing if none responds to the trail.
	Responses []Motion
	Terrain   *terrain.Map

	layout  Layout
	nursery *nursery
}

func compilePhysarum(s *scene.Scene, ground *terrain.Map, previous Rules) (Rules, error) {
	p := &Physarum{
		Width: int32(s.World.Size[0]), Height: int32(s.World.Size[1]),
		Bounce: s.World.Edge == scene.Bounce, Exclusive: s.World.Exclusive,
		Blur: s.Trail.Blur, BlurRadius: int32(s.Trail.BlurRadius),
		Keep: fixed.Share(s.Trail.Keep), Cap: uint32(fixed.From(s.Trail.Cap, TrailFraction)),
		Terrain: ground, layout: layoutOf(s, SlimeWords),
	}
	l := &p.layout
	l.Width, l.Height, l.Planes, l.Variant = int(p.Width), int(p.Height), len(s.Species), int(flag(p.Exclusive))
	if l.Cells() >= 1<<30 {
		return nil, fmt.Errorf("%d species on %d×%d cells are over the limit of 2^30 cells in all; use a smaller world", l.Planes, l.Width, l.Height)
	}
	l.TraceWords = l.Planes*SurveyBins + int(l.Cells())

	responds := false
	for i := range s.Species {
		m := &s.Species[i].Slime
		p.Species = append(p.Species, p.compileSlime(m))
		responds = responds || m.SensorDistance.Gain != 0 || m.SensorAngle.Gain != 0 || m.TurnAngle.Gain != 0 || m.Speed.Gain != 0
	}
	for i := 0; responds && i < len(s.Species); i++ {
		p.Species[i].Sensitivity = uint32(fixed.From(1/s.Species[i].Slime.Saturation, 30))
		p.Responses = appendResponses(p.Responses, &s.Species[i].Slime)
	}
	if old, ok := previous.(*Physarum); ok && old.layout == p.layout && old.nursery.serves(s) {
		p.nursery = old.nursery
	} else {
		p.nursery = &nursery{scene: s.Clone(), layout: p.layout}
	}
	return p, nil
}

func (p *Physarum) compileSlime(m *scene.Slime) Slime {
	slime := Slime{
		Motion:  motionAt(m, func(float64) int64 { return 0 }),
		Rule:    int32(slices.Index([]scene.Rule{scene.Strongest, scene.Jones, scene.NoRule}, m.Rule)),
		Jitter:  fixed.Angle(m.Jitter),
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

// motionAt evaluates the responses. raise returns t^power with 16 fractional bits.
func motionAt(m *scene.Slime, raise func(power float64) int64) Motion {
	respond := func(r scene.Response, base, gain int32) int32 {
		if gain == 0 {
			return base
		}
		return base + int32(int64(gain)*raise(r.Power)/(1<<16))
	}
	length := func(r scene.Response, fraction int) int32 {
		return max(0, min(respond(r, fixed.From(r.Base, fraction), fixed.From(r.Gain, fraction)), 1<<17-1))
	}
	angle := func(r scene.Response) int32 { return respond(r, fixed.Angle(r.Base), fixed.Angle(r.Gain)) }
	distance, spread := length(m.SensorDistance, SensorFraction), angle(m.SensorAngle)
	return Motion{
		Front: distance, Along: fixed.Cosine(spread, distance), Across: fixed.Sine(spread, distance),
		TurnAngle: angle(m.TurnAngle), Speed: length(m.Speed, Fraction),
	}
}

var levelLogs = func() (logs [ResponseLevels]int64) {
	for level := 1; level < ResponseLevels; level++ {
		logs[level] = int64(fixed.Log2(uint32(level << 16 / (ResponseLevels - 1))))
	}
	return logs
}()

func appendResponses(rows []Motion, m *scene.Slime) []Motion {
	rows = append(rows, motionAt(m, func(float64) int64 { return 0 }))
	for _, log := range levelLogs[1:] {
		rows = append(rows, motionAt(m, func(power float64) int64 {
			return int64(fixed.Exp2(int32(log * int64(fixed.From(power, 16)) >> 16)))
		}))
	}
	return rows
}

// Layout is the shape of the state.
func (p *Physarum) Layout() Layout { return p.layout }

// Respawns reports whether any species respawns.
func (p *Physarum) Respawns() bool {
	return slices.ContainsFunc(p.Species, func(s Slime) bool { return s.Respawn > 0 })
}

// Reach is the farthest, in whole cells, that any agent senses or moves.
func (p *Physarum) Reach() (cells int32) {
	reach := func(m *Motion) { cells = max(cells, m.Front>>SensorFraction+2, m.Speed>>Fraction+2) }
	for i := range p.Species {
		reach(&p.Species[i].Motion)
	}
	for i := range p.Responses {
		reach(&p.Responses[i])
	}
	return cells
}

// Births returns the agents as they were born, or nil if no species respawns.
func (p *Physarum) Births() ([]uint32, error) {
	if !p.Respawns() {
		return nil, nil
	}
	err := p.nursery.keep()
	return p.nursery.kept, fault.Input(err)
}

// Weights returns the binomial weights of the gaussian blur, from the centre outward. Both sides sum to 2^32.
func (p *Physarum) Weights() (weights [scene.MaxBlurRadius + 1]uint32) {
	r := uint64(p.BlurRadius)
	choose := uint64(1)
	for k := uint64(0); k <= r; k++ {
		weights[r-k] = uint32(choose << (32 - 2*r))
		choose = choose * (2*r - k) / (k + 1)
	}
	return weights
}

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
	return append(values, float64(agent[2]>>16+1),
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
	return nil
}
