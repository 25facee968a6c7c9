package scene

import "slices"

// Strands is a flock that rides on springs after a target.
const Strands Model = "strands"

// Path is how the target moves when the pointer is not leading.
type Path string

// The paths.
const (
	Circle Path = "circle"
	Eight  Path = "eight"
	Still  Path = "still"
)

// Target is what the strands chase.
type Target struct {
	Path           Path
	At             []float64
	Radius, Period float64
}

// StrandWorld is the keys under [world] that only strands have.
type StrandWorld struct {
	Masses, Iterations int64
	Wind               []float64
}

// Strand is a species of strands.
type Strand struct {
	Radius, Spread                   float64
	Stiffness, Drag                  float64
	Turbulence, EddySize, EddyPeriod float64
}

var strandsSpec = modelSpec{
	model:     Strands,
	tables:    strandsTables,
	species:   strandsParams,
	look:      strandsLook,
	measure:   (*Measure).flockParams,
	layers:    []Layer{Wall},
	gestures:  []Gesture{Lead},
	settle:    settleStrands,
	invent:    inventStrands,
	pace:      60,
	fewAgents: 5000,
	view:      flockView,
}

func strandsTables(s *Scene) []table {
	w, t := &s.World, &s.Target
	return []table{
		{name: "world", params: []Param{
			list("size", &w.Size, 3, 3, 1, MaxSide, 400, 400, 400).scales(1).layout().
				help("The box that confines the flock."),
			integer("masses", &w.Masses, 16, 2, 64).layout().
				help("The masses in each strand."),
			integer("iterations", &w.Iterations, 24, 0, 200).slider(0, 48).
				help("How many times in a step overlapping bodies are pushed apart."),
			list("wind", &w.Wind, 3, 3, -10_000, 10_000, 0, 0, 0).in("/s²").slider(-400, 400).
				help("A steady acceleration of every mass."),
		}},
		{name: "target", params: []Param{
			choice("path", &t.Path, Circle, Eight, Still).
				help("Its way when the pointer is not leading. With `still`, move `at` on the timeline."),
			list("at", &t.At, 3, 3, 0, 1, 0.5, 0.5, 0.5).slider(0, 1).
				help("The middle of the path, as a share of each side."),
			number("radius", &t.Radius, 0.28, 0, 1).slider(0, 0.5).
				help("The reach of the path, as a share of each side."),
			number("period", &t.Period, 480, 2, 1e9).in("steps").
				help("The time for one lap."),
		}},
	}
}

func strandsParams(_ *Scene, sp *Species) []Param {
	m := &sp.Strand
	return slices.Concat(sp.commonParams(13), []Param{
		number("radius", &m.Radius, 4, 0.1, 12).slider(0.5, 12).
			help("The radius of a body."),
		number("spread", &m.Spread, 2, 0, 100).slider(0, 8).
			help("How widely the heads aim about the target. At 1, the bodies would just fill that ball."),
		number("stiffness", &m.Stiffness, 300, 1, 3000).in("/s²").slider(20, 1500).
			help("The pull of a spring for each unit of its length. A second is 60 steps."),
		number("drag", &m.Drag, 1, 0, 50).in("/s").slider(0, 8).
			help("The rate at which a mass loses its velocity."),
		number("turbulence", &m.Turbulence, 40, 0, 10_000).in("/s²").slider(0, 300).
			help("The strength of the eddies that push every mass."),
		number("eddy_size", &m.EddySize, 250, 1, MaxSide).slider(20, 600).
			help("The length over which the turbulence repeats."),
		number("eddy_period", &m.EddyPeriod, 220, 2, 1e6).in("steps").
			help("The time over which the turbulence repeats."),
	}, sp.Boid.flocking(Boid{Separation: 1, Alignment: 0.5, Cohesion: 0.3, Vision: 30, PersonalSpace: 14, MaxSpeed: 5, MaxForce: 0.05}))
}

func strandsLook(s *Scene) []Param {
	l := &s.Look
	return slices.Concat(lookParams(s), []Param{
		number("strands", &l.Trails, 0.5, 0, 4).slider(0, 2).help("The brightness of the strands. Zero hides them."),
		number("veil", &l.Veil, 0, 0, 8).slider(0, 3).help("The brightness of fine threads that hang between the first sixteen strands."),
		toggle("split", &l.Split, false).help("Shows the strands on the left and the bodies on the right."),
	}, l.depthParams())
}

func settleStrands(s *Scene) error {
	s.World.Edge = Bounce
	for i := range s.Species {
		sp := &s.Species[i]
		sp.Boid.FieldOfView, sp.Boid.LookAhead, sp.Boid.Length = 360, 1, 3.2*sp.Strand.Radius
		sp.Boid.Relations = slices.Repeat([]Relation{Flocks}, len(s.Species))
	}
	return nil
}

func inventStrands(s *Scene, w *chooser) {
	sp := &s.Species[0]
	sp.Agents, sp.Strand.Radius = pick[int64](w, 30, 100, 300), w.between(2, 3.5)
	sp.Strand.Drag, sp.Strand.Turbulence = w.between(1, 3), w.between(30, 120)
	s.Target.Path, s.World.Iterations = pick(w, Circle, Eight), 8
	inventDepth(s, w)
	if s.Look.Trails = w.between(0.1, 0.4); sp.Agents < 100 {
		s.Look.Veil = w.between(0.5, 1.2)
	}
}
