package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/throng/throng/internal/msg"
)

// Crowd is people who walk to their exits, in metres and seconds.
const Crowd Model = "crowd"

// CrowdSteps is the steps in a second of a crowd's time.
const CrowdSteps = 100

// Gait is the parameters of the collision-free speed model that come in named sets.
type Gait struct {
	DesiredSpeed, Radius, TimeGap float64
	Repulsion, RepulsionRange     float64
	WallRepulsion, WallRange      float64
}

var gaits = map[string]Gait{
	"usual":    {1.2, 0.2, 1, 8, 0.1, 5, 0.02},
	"fitted":   {1.55, 0.148, 0.553, 9.44, 0.102, 2, 0.4}, // the two for walls are our own fit: see docs/crowds.md
	"corridor": {1.34, 0.2, 0.48, 5, 0.1, 5, 0.02},        // and so are the first four here
}

// Distribution is how a value varies from person to person.
type Distribution string

// The distributions.
const (
	Even      Distribution = "even"
	Normal    Distribution = "normal"
	LogNormal Distribution = "lognormal"
)

// Route is which way out people take.
type Route string

// The routes.
const (
	Shortest Route = "shortest"
	Quickest Route = "quickest"
)

// MaxInlets is the most sources in a scene, where each counts once for every species that it lets in.
const MaxInlets = 32

// Walker is a species of people.
type Walker struct {
	Parameters string
	Gait
	Fidget                               float64
	SpeedSpread, RadiusSpread            float64
	Delay, DelaySpread                   float64
	SpeedDistribution, DelayDistribution Distribution
	Route                                Route
	Exits                                []float64 // counted from 1
}

var crowdSpec = modelSpec{
	model:     Crowd,
	tables:    crowdTables,
	species:   crowdParams,
	look:      crowdLook,
	measure:   (*Measure).params,
	layers:    []Layer{Wall, Exit, Nest, Slow, Inlet, Gauge},
	settle:    settleCrowd,
	invent:    inventCrowd,
	pace:      CrowdSteps,
	inMetres:  true,
	clocked:   true,
	fewAgents: 5000,
}

func crowdParams(_ *Scene, sp *Species) []Param {
	const fromSet = " Zero takes it from `parameters`."
	m := &sp.Walker
	return append(sp.commonParams(100),
		choice("parameters", &m.Parameters, "usual", "fitted", "corridor").then(func() { m.Gait = Gait{} }). // settleCrowd fills it in again
															help("The set that fills in the next seven keys: the model's usual values, or those fitted to experiments in bottlenecks or in corridors."),
		number("desired_speed", &m.DesiredSpeed, 0, 0, 3.5).in("m/s").slider(0.2, 3).
			help("The speed on a free floor."+fromSet),
		number("radius", &m.Radius, 0, 0, 0.5).in("m").slider(0.1, 0.3).
			help("The radius of a body."+fromSet),
		number("time_gap", &m.TimeGap, 0, 0, 4).in("s").slider(0.2, 2).
			help("The time that a person keeps behind the next, T."+fromSet),
		number("repulsion", &m.Repulsion, 0, 0, 30).slider(1, 15).
			help("How strongly a person at arm's length turns another aside, a."+fromSet),
		number("repulsion_range", &m.RepulsionRange, 0, 0, 0.5).in("m").slider(0.02, 0.3).
			help("The distance over which that fades, D."+fromSet),
		number("wall_repulsion", &m.WallRepulsion, 0, 0, 30).slider(1, 15).
			help("The same for walls."+fromSet),
		number("wall_range", &m.WallRange, 0, 0, 0.5).in("m").slider(0.01, 0.2).
			help("The distance over which that fades."+fromSet),
		number("fidget", &m.Fidget, 0.05, 0, 1).slider(0, 0.3).
			help("The chance in each step that a person who is blocked tries a random direction. Zero also stops people giving way, which leaves the plain model: it locks up at doors."),
		number("desired_speed_spread", &m.SpeedSpread, 0, 0, 1).in("m/s").slider(0, 1).
			help("How far desired speeds lie from their mean: at most, if they are `even`, and otherwise their standard deviation."),
		choice("desired_speed_distribution", &m.SpeedDistribution, Even, Normal, LogNormal).
			help("How desired speeds vary."),
		number("radius_spread", &m.RadiusSpread, 0, 0, 0.1).in("m").slider(0, 0.05).
			help("Each person's radius is within this of the mean, evenly."),
		number("delay", &m.Delay, 0, 0, 3600).in("s").
			help("How long people wait before they move."),
		number("delay_spread", &m.DelaySpread, 0, 0, 3600).in("s").
			help("How far delays lie from their mean: at most, if they are `even`, and otherwise their standard deviation."),
		choice("delay_distribution", &m.DelayDistribution, Even, Normal, LogNormal).
			help("How delays vary."),
		list("exits", &m.Exits, 1, maxRegions, 1, maxRegions).layout().
			help("The `[[exit]]`s that they may use, such as [2]. Empty is all of them, and the plan's green too."),
		choice("route", &m.Route, Shortest, Quickest).layout().
			help("`quickest` finds the way again each second, round queues and slow areas."),
	)
}

func crowdLook(s *Scene) []Param {
	l := &s.Look
	shared := slices.DeleteFunc(lookParams(s), func(p Param) bool { return p.Name != "palette" && p.Name != "colours" })
	return append(shared,
		toggle("heat", &l.Heat, false).help("Colours the floor by density, up to 5 people to the square metre."),
		toggle("clock", &l.Clock, true).help("Shows the time, and the number still inside."))
}

func settleCrowd(s *Scene) error {
	for i := range s.Species {
		m := &s.Species[i].Walker
		set := gaits[m.Parameters]
		m.Gait = Gait{
			cmp.Or(m.DesiredSpeed, set.DesiredSpeed), cmp.Or(m.Radius, set.Radius), cmp.Or(m.TimeGap, set.TimeGap),
			cmp.Or(m.Repulsion, set.Repulsion), cmp.Or(m.RepulsionRange, set.RepulsionRange),
			cmp.Or(m.WallRepulsion, set.WallRepulsion), cmp.Or(m.WallRange, set.WallRange),
		}
		switch {
		case m.SpeedSpread >= m.DesiredSpeed:
			return fmt.Errorf("species.%d.desired_speed_spread must be under desired_speed, or some people would never move", i+1)
		case m.Radius-m.RadiusSpread < 0.05 || m.TimeGap < 0.05 || min(m.RepulsionRange, m.WallRange) < 0.005:
			return fmt.Errorf("species.%d needs a radius of at least 0.05 m after its spread, a time_gap of at least 0.05 s and ranges of at least 0.005 m", i+1)
		case m.DelayDistribution == LogNormal && m.Delay == 0 && m.DelaySpread > 0:
			return fmt.Errorf("species.%d.delay must be over zero for a lognormal delay, of which it is the mean", i+1)
		}
		for _, n := range m.Exits {
			if exits := len(s.Areas(Exit)); n > float64(exits) || n != math.Trunc(n) {
				return fmt.Errorf("species.%d.exits names exit %g, but the scene has %s; add one, which may lie on the plan's green", i+1, n, msg.Many(exits, "[[exit]]"))
			}
		}
	}
	inlets := 0
	for _, r := range s.Areas(Inlet) {
		inlets += cmp.Or(len(r.Only), len(s.Species))
	}
	if inlets > MaxInlets {
		return fmt.Errorf("a scene has at most %d sources, where each counts once for every species that it lets in; join some as dots", MaxInlets)
	}
	return settleFloor(s)
}

// inventCrowd makes a room with pillars, and exits along its sides.
func inventCrowd(s *Scene, w *chooser) {
	width, height := w.between(20, 40), w.between(14, 24)
	s.World.Size, s.Species[0].Agents = []float64{width, height}, int64(width*height*w.between(0.5, 1.2))
	s.Species[0].Walker.SpeedSpread = 0.3
	for range 3 + w.Below(8) {
		pillar := NewRegion(Wall, Disc)
		pillar.At, pillar.Radius = []float64{float64(4 + 4*w.Below(int32(width/4)-1)), float64(4 + 4*w.Below(int32(height/4)-1))}, w.between(0.3, 1.2)
		s.Regions = append(s.Regions, pillar)
	}
	for range 1 + w.Below(3) {
		exit := NewRegion(Exit, Box)
		exit.At, exit.Size = []float64{pick(w, 0, width), w.between(2, height-2)}, []float64{0.6, w.between(1, 2.5)}
		s.Regions = append(s.Regions, exit)
	}
}
