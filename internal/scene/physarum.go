package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

// Physarum is the slime mould model.
const Physarum Model = "physarum"

// MaxBlurRadius is the widest blur whose sums fit 32 bits.
const MaxBlurRadius = 16

// Blur is how the trail spreads.
type Blur string

// The blurs.
const (
	BoxBlur      Blur = "box"
	GaussianBlur Blur = "gaussian"
	CrossBlur    Blur = "cross"
	NoBlur       Blur = "none"
)

// Trail is the scent that a Physarum leaves.
type Trail struct {
	Blur       Blur
	BlurRadius int64
	Keep       float64
	Cap        float64
	// DepositPower is how the deposit on a cell grows with the agents there.
	DepositPower float64
	FractionBits int64
	Trace        bool
	TraceKeep    float64
}

// UsualFraction is the default of trail.fraction_bits. A cell has 16 whole bits besides, and gives up one for each more.
const UsualFraction = 10

// Most is the largest amount that a cell can hold.
func (t *Trail) Most() float64 { return 65535 / float64(int64(1)<<(t.FractionBits-UsualFraction)) }

// IsTraced reports whether the agents leave a trace, which is then the result in place of the trail.
func (s *Scene) IsTraced() bool {
	return s.Trail.Trace || slices.ContainsFunc(s.Species, func(sp Species) bool { return sp.Slime.Rule == Sampling })
}

// Slime is a species of Physarum.
type Slime struct {
	Motion
	Deposit     float64
	Respawn     float64
	Hold        float64
	Attraction  []float64
	Food, Light float64
	Sharpness   float64
	Hunger      float64
}

var physarumSpec = modelSpec{
	model:     Physarum,
	tables:    physarumTables,
	species:   slimeParams,
	look:      slimeLook,
	view:      slimeView,
	measure:   (*Measure).slimeParams,
	layers:    []Layer{Food, Light, Wall, Nest, Zone, Flow},
	gestures:  []Gesture{Pour, Carry, Wave},
	settle:    settlePhysarum,
	invent:    inventPhysarum,
	pace:      60,
	hasTrail:  true,
	fewAgents: 40_000,
}

func physarumTables(s *Scene) []table {
	w, t := &s.World, &s.Trail
	return []table{
		{name: "world", params: []Param{
			list("size", &w.Size, 2, 3, 1, MaxSide).in("cells").scales(1).layout().
				help("Width and height, and a depth for 3D. Empty is 1920×1080, or the monitor's shape in a window."),
			choice("edge", &w.Edge, Wrap, Bounce).
				help("A torus, or a box that agents bounce inside."),
			toggle("exclusive", &w.Exclusive, false).layout().
				help("One agent to a cell, as in Jones's model."),
			number("margin", &w.Margin, 0.05, 0, 0.45).layout().
				help("The least share of each side that is left clear at either end, when tables of points are fitted to the world."),
			toggle("upward", &w.Upward, false).layout().
				help("The y of those tables runs up the picture, as on a map."),
		}},
		{name: "trail", params: []Param{
			choice("blur", &t.Blur, BoxBlur, GaussianBlur, CrossBlur, NoBlur).
				help("How the trail spreads. `cross` is the mean of a cell and those that share a side with it."),
			integer("blur_radius", &t.BlurRadius, 1, 1, MaxBlurRadius).in("cells").slider(1, 8).scales(1).
				help("The reach of `box` and `gaussian`."),
			number("keep", &t.Keep, 0.9, 0, 1).slider(0.5, 1).
				help("The share of the trail that is left after a step."),
			number("cap", &t.Cap, 65535, 0.01, 65535).
				help("The most that a cell holds, if `fraction_bits` allows it."),
			number("deposit_power", &t.DepositPower, 1, 0, 1).slider(0, 1).
				help("n agents on a cell leave deposit × n^power. Under 1, a crowd gains less on its neighbours, so sheets and membranes survive."),
			integer("fraction_bits", &t.FractionBits, UsualFraction, UsualFraction, 22).layout().
				help("The faintest scent is 2^−bits. Each bit over 10 halves the most that a cell holds, which is 65,535 at 10 and 1,023 at 16."),
			toggle("trace", &t.Trace, false).layout().
				help("Keeps a trace: a fading count of visits that is neither blurred nor sensed. It is then what is drawn, saved and measured. The rule `sampling` always keeps one."),
			number("trace_keep", &t.TraceKeep, 0.99, 0, 1).slider(0.8, 1).when(s.IsTraced()).
				help("The share of the trace that is left after a step."),
		}},
		{name: "growth", params: s.Growth.params()},
		{name: "tubes", params: s.Tubes.params()},
		{name: "brush", params: inertUnless(!s.Is3D(), s.Brush.params(s, "gills")...)},
	}
}

func slimeParams(s *Scene, sp *Species) []Param {
	m := &sp.Slime
	params := append(sp.commonParams(1<<20), sp.params()...)
	params = append(params, choice("rule", &m.Rule, Rules...).
		help("How an agent turns, given what its sensors read."))
	motion := m.params()
	for i, p := range motion {
		motion[i] = p.when(p.Name != "inertia" || !s.Is3D())
	}
	const plainest = 6 // of those keys, which come before the others
	return slices.Concat(params, motion[:plainest], []Param{
		number("deposit", &m.Deposit, 5, 0, 1024).slider(0, 20).
			help("The trail that an agent leaves in a step."),
		number("respawn", &m.Respawn, 0, 0, 1).slider(0, 0.05).
			help("The chance, each step, that an agent returns to where it was born."),
		number("hunger", &m.Hunger, 0, 0, 65535).
			help("An agent that smells less than this at every sensor starves, and respawns. Over 0, any agent that respawns takes a random birthplace of its species."),
		number("sharpness", &m.Sharpness, 3, 0, 16).slider(0, 10).when(m.Rule == Sampling).
			help("Under the rule `sampling`, the odds of a turn are the ratio of the two scents to this power."),
		number("hold", &m.Hold, 0, 0, 1).slider(0, 1).
			help("The chance that an agent is stopped from leaving its `[[nest]]`. At 1, agents settle in proportion to the nest's strength."),
		list("attraction", &m.Attraction, 1, MaxSpecies, -3, 3).slider(-2, 2).
			help("How much it is drawn to each species' trail. Empty is 1 for its own and −1 for the others."),
		number("food", &m.Food, 1000, -65535, 65535).slider(0, 4000).
			help("The trail that full-strength food is worth to a sensor. The heaviest cell of a table of points lays this much in each step."),
		number("light", &m.Light, 1000, -65535, 65535).slider(0, 4000).
			help("The trail that full-strength light takes from a sensor."),
	}, motion[plainest:])
}

func settlePhysarum(s *Scene) error {
	living := 0
	for i := range s.Species {
		m := &s.Species[i].Slime
		living += s.Living(i)
		if len(m.Attraction) == 0 {
			m.Attraction = slices.Repeat([]float64{-1}, len(s.Species))
			m.Attraction[i] = 1
		}
		if len(m.Attraction) != len(s.Species) {
			return fmt.Errorf("species.%d.attraction has %d numbers; give it one for each of the %d species", i+1, len(m.Attraction), len(s.Species))
		}
	}
	if err := cmp.Or(s.checkWholeSize(), s.checkVolume(), s.checkGrowth()); err != nil {
		return err
	}
	if cells := s.Extent() * float64(len(s.Species)); cells >= 1<<30 {
		return fmt.Errorf("%d species in a world of %s are over the limit of 2^30 cells in all; use a smaller world", len(s.Species), toml.FormatList(s.World.Size...))
	}
	if size := s.World.Size; s.World.Exclusive && s.Start == "" && len(size) > 0 && float64(living) > size[0]*size[1] {
		return fmt.Errorf("world.exclusive allows one agent to a cell, but there are %s agents and %s cells; use fewer agents or a larger world",
			msg.Count(living), msg.Count(int(size[0]*size[1])))
	}
	return nil
}
