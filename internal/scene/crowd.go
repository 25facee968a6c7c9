package scene

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Crowd is people who walk to the nearest exit, in metres and seconds.
const Crowd Model = "crowd"

// CrowdSteps is the steps in a second of a crowd's time.
const CrowdSteps = 100

// maxFloor is the longest side of a floor, in metres, whose positions fit.
const maxFloor = 1600

// Floor is the keys under [world] that only a crowd has.
type Floor struct {
	Plan           string
	MetresPerPixel float64
}

// Gait is the parameters of the collision-free speed model that come in named sets.
type Gait struct {
	DesiredSpeed, Radius, TimeGap float64
	Repulsion, RepulsionRange     float64
	WallRepulsion, WallRange      float64
}

var gaits = map[string]Gait{
	"usual":  {1.2, 0.2, 1, 8, 0.1, 5, 0.02},
	"fitted": {1.55, 0.148, 0.553, 9.44, 0.102, 9.44, 0.11}, // the two for walls are our own fit: see docs/crowds.md
}

// Walker is a species of people.
type Walker struct {
	Parameters string
	Gait
	Fidget                    float64
	SpeedSpread, RadiusSpread float64
	Delay, DelaySpread        float64
}

var crowdSpec = modelSpec{
	model:     Crowd,
	tables:    crowdTables,
	species:   crowdParams,
	look:      crowdLook,
	layers:    []Layer{Wall, Exit, Nest},
	settle:    settleCrowd,
	invent:    inventCrowd,
	pace:      CrowdSteps,
	inMetres:  true,
	clocked:   true,
	fewAgents: 5000,
}

func crowdTables(s *Scene) []table {
	w := &s.World
	return []table{{name: "world", params: []Param{
		list("size", &w.Size, 2, 2, 0.5, maxFloor, 20, 12).in("m").layout().
			help("The floor's sides. A plan sets them itself."),
		path("plan", &w.Plan).layout().
			help("An image: black walls, white floor, green exits, and blue where people start."),
		number("metres_per_pixel", &w.MetresPerPixel, 0.1, 0.001, 10).in("m").layout().
			help("The plan's scale."),
	}}}
}

func crowdParams(_ *Scene, sp *Species) []Param {
	const fromSet = " Zero takes it from `parameters`."
	m := &sp.Walker
	return append(sp.commonParams(100),
		choice("parameters", &m.Parameters, "usual", "fitted").then(func() { m.Gait = Gait{} }). // settleCrowd fills it in again
														help("The set that fills in the next seven keys: the model's usual values, or those fitted to bottleneck experiments."),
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
			help("The chance in each step that a person who is blocked tries a random direction. Zero gives the plain model, which locks up at doors."),
		number("desired_speed_spread", &m.SpeedSpread, 0, 0, 1).in("m/s").slider(0, 1).
			help("Each person's desired speed is within this of the mean, evenly."),
		number("radius_spread", &m.RadiusSpread, 0, 0, 0.1).in("m").slider(0, 0.05).
			help("The same for the radius."),
		number("delay", &m.Delay, 0, 0, 3600).in("s").
			help("How long people wait before they move."),
		number("delay_spread", &m.DelaySpread, 0, 0, 3600).in("s").
			help("Each person's delay is within this of the mean, evenly."),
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
	w := &s.World
	w.Edge = Bounce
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
		}
	}
	if plan := s.Plan(); plan != nil {
		metres := func(pixels int) float64 { return math.Round(float64(pixels)*w.MetresPerPixel*1000) / 1000 }
		if w.Size = []float64{metres(plan.Width), metres(plan.Height)}; slices.Max(w.Size) > maxFloor || slices.Min(w.Size) < 0.5 {
			return fmt.Errorf("%s would be %g × %g m, and a side must be from 0.5 to %d m; check metres_per_pixel", w.Plan, w.Size[0], w.Size[1], maxFloor)
		}
	}
	return nil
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
