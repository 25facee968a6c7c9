package scene

import (
	"fmt"
	"slices"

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
}

// Rule is how an agent turns, given its three sensors.
type Rule string

// The rules.
const (
	Strongest Rule = "strongest"
	Jones     Rule = "jones"
	NoRule    Rule = "none"
)

// Response is a value that follows the trail t under an agent: Base + Gain × t^Power.
type Response struct{ Base, Gain, Power float64 }

// Slime is a species of Physarum.
type Slime struct {
	Rule                                          Rule
	SensorDistance, SensorAngle, TurnAngle, Speed Response
	Saturation                                    float64
	Deposit                                       float64
	Jitter                                        float64
	Respawn                                       float64
	Attraction                                    []float64
	Food, Light                                   float64
}

var physarumSpec = modelSpec{
	model:     Physarum,
	tables:    physarumTables,
	species:   slimeParams,
	look:      slimeLook,
	layers:    []Layer{Food, Light, Wall, Nest},
	gestures:  []Gesture{Pour},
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
			list("size", &w.Size, 2, 2, 1, MaxSide).in("cells").scales(1).layout().
				help("Width and height. Empty is 1920×1080, or the monitor's shape in a window."),
			choice("edge", &w.Edge, Wrap, Bounce).
				help("A torus, or a box that agents bounce inside."),
			toggle("exclusive", &w.Exclusive, false).layout().
				help("One agent to a cell, as in Jones's model."),
		}},
		{name: "trail", params: []Param{
			choice("blur", &t.Blur, BoxBlur, GaussianBlur, CrossBlur, NoBlur).
				help("How the trail spreads. `cross` is the mean of a cell and its four neighbours."),
			integer("blur_radius", &t.BlurRadius, 1, 1, MaxBlurRadius).in("cells").slider(1, 8).scales(1).
				help("The reach of `box` and `gaussian`."),
			number("keep", &t.Keep, 0.9, 0, 1).slider(0.5, 1).
				help("The share of the trail that is left after a step."),
			number("cap", &t.Cap, 65535, 0.01, 65535).
				help("The most that a cell holds."),
		}},
	}
}

func slimeParams(_ *Scene, sp *Species) []Param {
	m := &sp.Slime
	params := append(sp.commonParams(1<<20), sp.params()...)
	params = append(params, choice("rule", &m.Rule, Strongest, Jones, NoRule).
		help("How an agent turns, given what its three sensors read."))
	responses := []struct {
		*Response
		base Param
	}{
		{&m.SensorDistance, number("sensor_distance", &m.SensorDistance.Base, 9, 0, 2000).in("cells").slider(0, 80).scales(1).
			help("How far ahead the sensors are.")},
		{&m.SensorAngle, angle("sensor_angle", &m.SensorAngle.Base, 22.5, -180, 180).slider(0, 180).
			help("How far to each side the outer sensors are.")},
		{&m.TurnAngle, angle("turn_angle", &m.TurnAngle.Base, 45, -180, 180).slider(0, 180).
			help("How far an agent turns in a step.")},
		{&m.Speed, number("speed", &m.Speed.Base, 1, 0, 120).in("cells").slider(0, 8).scales(1).
			help("How far an agent moves in a step.")},
	}
	for _, r := range responses {
		params = append(params, r.base)
	}
	params = append(params,
		number("deposit", &m.Deposit, 5, 0, 1024).slider(0, 20).
			help("The trail that an agent leaves in a step."),
		angle("jitter", &m.Jitter, 0, 0, 180).slider(0, 60).
			help("The largest random turn in a step."),
		number("respawn", &m.Respawn, 0, 0, 1).slider(0, 0.05).
			help("The chance, each step, that an agent returns to where it was born."),
		list("attraction", &m.Attraction, 1, MaxSpecies, -3, 3).slider(-2, 2).
			help("How much it is drawn to each species' trail. Empty is 1 for its own and −1 for the others."),
		number("food", &m.Food, 1000, -65535, 65535).slider(0, 4000).
			help("The trail that full-strength food is worth to a sensor."),
		number("light", &m.Light, 1000, -65535, 65535).slider(0, 4000).
			help("The trail that full-strength light takes from a sensor."),
		number("saturation", &m.Saturation, 200, 1, 65535).slider(1, 1000).
			help("The trail at which t, in the responses below, reaches its top of 1."),
	)
	for _, r := range responses {
		b := r.base
		params = append(params,
			number(b.Name+"_gain", &r.Gain, 0, -b.Max, b.Max).in(b.Unit).slider(-b.High, b.High).scales(b.scaling).
				help("Adds gain × t^power to `"+b.Name+"`, where t is the trail under the agent."),
			number(b.Name+"_power", &r.Power, 1, 0.05, 16).slider(0.1, 6).
				help("The power in that response."),
		)
	}
	return params
}

func slimeLook(s *Scene) []Param {
	l := &s.Look
	return append(append([]Param{
		choice("style", &l.Style, Glow, Ink, Relief).
			help("Light on the dark, ink on paper, or a lit surface."),
	}, lookParams(s)...),
		number("contrast", &l.Contrast, 0.8, 0.2, 4).slider(0.3, 2.5).
			help("The power of the curve from black to white. Under 1 lifts faint trails."),
		number("detail", &l.Detail, 0.2, 0, 1).slider(0, 1).
			help("How much of the picture is the agents themselves, which are finer than their trail."),
		number("black", &l.Black, 0.4, 0, 0.99).slider(0, 0.95).
			help("The share of the cells that auto-levels leave dark."),
		number("white", &l.White, 0, 0, 65535).
			help("The trail that shows at full strength. Zero sets the levels automatically."),
		number("floor", &l.Floor, 0, 0, 65535).
			help("A trail under this does not show."),
	)
}

func settlePhysarum(s *Scene) error {
	for i := range s.Species {
		m := &s.Species[i].Slime
		if len(m.Attraction) == 0 {
			m.Attraction = slices.Repeat([]float64{-1}, len(s.Species))
			m.Attraction[i] = 1
		}
		if len(m.Attraction) != len(s.Species) {
			return fmt.Errorf("species.%d.attraction has %d numbers; give it one for each of the %d species", i+1, len(m.Attraction), len(s.Species))
		}
	}
	if err := s.checkWholeSize(); err != nil {
		return err
	}
	if size := s.World.Size; s.World.Exclusive && s.Start == "" && len(size) > 0 && float64(s.Agents()) > size[0]*size[1] {
		return fmt.Errorf("world.exclusive allows one agent to a cell, but there are %s agents and %s cells; use fewer agents or a larger world",
			msg.Count(s.Agents()), msg.Count(int(size[0]*size[1])))
	}
	return nil
}

// inventPhysarum stays within the ranges where contact sheets showed structure at a million agents.
func inventPhysarum(s *Scene, w *chooser) {
	s.Trail.Keep = w.between(0.78, 0.92)
	s.Look.Style = pick(w, Glow, Glow, Glow, Glow, Ink, Relief)
	species, first := pick(w, 1, 1, 1, 2, 2, 3, 4), s.Species[0]
	first.Agents /= int64(species)
	s.Species = nil
	for i := range species {
		sp := first
		m := &sp.Slime
		m.SensorDistance.Base = w.between(10, 45)
		m.SensorAngle.Base = w.between(15, 60)
		m.TurnAngle.Base = w.between(10, 45)
		m.Speed.Base = w.between(1, 3)
		m.Respawn = pick(w, 0.001, 0.002, 0.004, 0.008)
		m.Saturation = w.between(100, 400)
		if !w.oneIn(3) {
			m.SensorDistance.Gain, m.SensorDistance.Power = w.between(-8, 60), w.between(0.5, 2)
			m.Speed.Gain, m.Speed.Power = w.between(-0.5, 3), w.between(0.5, 2)
			m.SensorAngle.Gain, m.TurnAngle.Gain = w.between(-10, 40), w.between(-8, 30)
		}
		m.Attraction = make([]float64, species)
		for j := range m.Attraction {
			m.Attraction[j] = w.between(-1.5, 0.2)
		}
		m.Attraction[i] = 1
		s.Species = append(s.Species, sp)
	}
}
