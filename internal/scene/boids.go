package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
)

// Boids is Reynolds's flock.
const Boids Model = "boids"

// MaxSolids is the most walls in a 3D world.
const MaxSolids = 32

// Relation is what one species does about another.
type Relation string

// The relations.
const (
	Flocks  Relation = "flock"
	Ignores Relation = "ignore"
	Flees   Relation = "flee"
	Chases  Relation = "chase"
)

// Boid is a species of boids, and the part of a strand's body that flocks.
type Boid struct {
	Vision, PersonalSpace, FieldOfView float64
	Separation, Alignment, Cohesion    float64
	MaxSpeed, MinSpeed, MaxForce       float64
	Noise                              float64
	Current, EddySize, EddyPeriod      float64
	Relations                          []Relation
	Flee, Chase, Avoid, LookAhead      float64
	Length                             float64
}

// FlockLook is the part of a Look that only boids and strands have.
type FlockLook struct {
	Trails float64
	Split  bool
	Veil   float64

	Body                      Body
	Shadow, Haze, Motes, Rays float64
}

// Body is the shape of an agent in 3D.
type Body string

// The bodies.
const (
	Cone Body = "cone"
	Fish Body = "fish"
)

// depthParams lists the keys under [look] that only a 3D flock shows.
func (l *FlockLook) depthParams() []Param {
	return []Param{
		choice("body", &l.Body, Cone, Fish).help("In 3D, the shape of an agent."),
		number("shadow", &l.Shadow, 0, 0, 8).slider(0, 3).help("In 3D, how deeply the flock shades itself from the lamp."),
		number("haze", &l.Haze, 0.8, 0, 1).slider(0, 1).help("In 3D, how much the far side fades."),
		number("motes", &l.Motes, 0, 0, 4).slider(0, 2).help("In 3D, the brightness of specks that hang in the world, and show that the camera moves."),
		number("rays", &l.Rays, 0, 0, 4).slider(0, 2).help("In 3D, the strength of the shafts of light behind the flock."),
	}
}

var boidsSpec = modelSpec{
	model:     Boids,
	tables:    boidsTables,
	species:   boidsParams,
	look:      boidsLook,
	measure:   (*Measure).flockParams,
	layers:    []Layer{Wall, Nest},
	gestures:  []Gesture{Scatter, Attract, Pour},
	settle:    settleBoids,
	invent:    inventBoids,
	pace:      60,
	fewAgents: 5000,
	view:      flockView,
}

func boidsTables(s *Scene) []table {
	return []table{{name: "world", params: []Param{
		list("size", &s.World.Size, 2, 3, 1, MaxSide).scales(1).layout().
			help("Two sides, or three for 3D. Empty is 1920×1080, or the monitor's shape in a window."),
		choice("edge", &s.World.Edge, Wrap, Bounce).
			help("A torus, or walls that boids turn away from."),
	}}}
}

// flocking lists the keys of the three rules, with a model's defaults for them.
func (b *Boid) flocking(initial Boid) []Param {
	weight := func(name string, at *float64, initial float64, help string) Param {
		return number(name, at, initial, 0, 16).slider(0, 4).help(help)
	}
	return []Param{
		weight("separation", &b.Separation, initial.Separation, "The weight of steering away from those within `personal_space`."),
		weight("alignment", &b.Alignment, initial.Alignment, "The weight of matching the mean velocity of those within `vision`."),
		weight("cohesion", &b.Cohesion, initial.Cohesion, "The weight of steering toward the mean position of those within `vision`."),
		number("vision", &b.Vision, initial.Vision, 0.1, 4096).slider(1, 150).
			help("How far it sees."),
		number("personal_space", &b.PersonalSpace, initial.PersonalSpace, 0, 4096).slider(0, 80).
			help("How near is too near."),
		number("max_speed", &b.MaxSpeed, initial.MaxSpeed, 0, 24).in("/step").slider(0, 12).
			help("The speed limit."),
		number("max_force", &b.MaxForce, initial.MaxForce, 0, 8).slider(0, 0.8).
			help("The most that one rule, at weight 1, changes the velocity in a step."),
	}
}

func boidsParams(_ *Scene, sp *Species) []Param {
	b := &sp.Boid
	return slices.Concat(sp.commonParams(2000), sp.params(),
		b.flocking(Boid{Separation: 1.5, Alignment: 1, Cohesion: 1, Vision: 25, PersonalSpace: 12, MaxSpeed: 4, MaxForce: 0.2}),
		[]Param{
			number("min_speed", &b.MinSpeed, 0, 0, 24).in("/step").slider(0, 12).
				help("A moving boid never goes slower."),
			angle("field_of_view", &b.FieldOfView, 360, 0, 360).slider(30, 360).
				help("The whole angle that it sees, about its heading."),
			number("noise", &b.Noise, 0, 0, 8).slider(0, 0.8).
				help("The largest random change of velocity in a step, on each axis."),
			number("current", &b.Current, 0, 0, 16).slider(0, 4).
				help("The weight of steering along a smooth, changing flow, which draws a flock out into sheets and folds them."),
			number("eddy_size", &b.EddySize, 1000, 1, MaxSide).slider(100, 3000).
				help("The length over which the current repeats."),
			number("eddy_period", &b.EddyPeriod, 900, 2, 1e6).in("steps").
				help("The time in which the current's fastest wave goes by."),
			{Name: "relations", value: relationsValue{&b.Relations},
				Help: "What it does about each species: `flock`, `ignore`, `flee` or `chase`. Empty flocks with its own and ignores the others."},
			number("flee", &b.Flee, 3, 0, 16).slider(0, 8).
				help("The weight of fleeing."),
			number("chase", &b.Chase, 2, 0, 16).slider(0, 8).
				help("The weight of chasing."),
			number("avoid", &b.Avoid, 5, 0, 16).slider(0, 12).
				help("The weight of turning from a wall that it touches. It falls to nothing at `look_ahead`."),
			number("look_ahead", &b.LookAhead, 60, 1, 4096).slider(1, 300).
				help("How far from a wall it starts to turn."),
			number("length", &b.Length, 10, 0.01, 1000).slider(1, 50).picture().
				help("How long it is drawn. Under about three pixels, the picture shows density instead."),
		})
}

func boidsLook(s *Scene) []Param {
	l := &s.Look
	return slices.Concat([]Param{choice("style", &l.Style, Glow, Ink).help("Light on the dark, or dark against a pale sky.")}, lookParams(s),
		[]Param{number("trails", &l.Trails, 0.5, 0, 2).slider(0, 1.5).help("The strength of the motion trails.")}, l.depthParams())
}

func settleBoids(s *Scene) error {
	for i := range s.Species {
		b := &s.Species[i].Boid
		if len(b.Relations) == 0 {
			b.Relations = slices.Repeat([]Relation{Ignores}, len(s.Species))
			b.Relations[i] = Flocks
		}
		if len(b.Relations) != len(s.Species) {
			return fmt.Errorf("species.%d.relations has %d words; give it one for each of the %d species", i+1, len(b.Relations), len(s.Species))
		}
	}
	return s.checkWholeSize()
}

func inventBoids(s *Scene, w *chooser) {
	sp := &s.Species[0]
	b := &sp.Boid
	sp.Agents = pick[int64](w, 600, 1500, 4000, 10_000)
	b.Vision, b.MaxSpeed, b.MaxForce = w.between(22, 60), w.between(2, 4.5), w.between(0.04, 0.14)
	b.PersonalSpace, b.MinSpeed = w.between(0.3, 0.5)*b.Vision, b.MaxSpeed/2
	b.Alignment, b.Cohesion, b.FieldOfView = w.between(0.6, 1.4), w.between(0.6, 1.2), w.between(220, 340)
	if w.oneIn(2) {
		inventDeepBoids(s, w)
	}
}

// inventDeepBoids moves the flock into 3D: fish that circle in a mill or, in a current, a cloud of birds.
func inventDeepBoids(s *Scene, w *chooser) {
	sp := &s.Species[0]
	b := &sp.Boid
	s.World.Size, s.World.Edge = []float64{900, 600, 800}, Bounce
	sp.Agents, sp.Spawn, sp.Heading, sp.Radius = pick[int64](w, 1000, 2000, 3000), InDisc, Around, 0.25
	b.Vision, b.PersonalSpace, b.FieldOfView = w.between(36, 50), w.between(11, 16), w.between(140, 200)
	b.MaxSpeed, b.MinSpeed, b.MaxForce, b.Separation = 3, 2.5, 0.08, w.between(2, 2.8)
	b.Alignment, b.Avoid, b.LookAhead, b.Length = w.between(0.5, 0.9), w.between(2, 3), 400, 8
	s.Look.Trails = w.between(0, 0.06)
	inventDepth(s, w)
	if !w.oneIn(3) {
		return
	}
	s.World.Size, sp.Agents = []float64{1350, 1300, 2150}, 40_000
	b.Vision, b.PersonalSpace, b.Separation, b.Alignment, b.Cohesion = 6, 6, 0.06, 0.02, 0
	b.MaxSpeed, b.MinSpeed, b.MaxForce, b.Noise, b.LookAhead, b.Length = 6, w.between(3, 4.5), 0.16, 0.004, 760, 3
	b.Current, b.EddySize, b.EddyPeriod, b.Avoid = w.between(0.45, 0.75), w.between(850, 1500), w.between(1200, 2000), w.between(1.5, 2.1)
	l := &s.Look
	l.Style, l.Body, l.Exposure, l.Shadow, l.Motes, l.Rays = Ink, Cone, 1, 1, 0, 0
}

// inventDepth frames and shades a 3D flock.
func inventDepth(s *Scene, w *chooser) {
	l := &s.Look
	l.Body, l.Exposure, l.Shadow = pick(w, Fish, Fish, Cone), w.between(1.4, 2), w.between(0.5, 1.8)
	l.Haze, l.Motes, l.Rays = w.between(0.4, 0.8), w.between(0.2, 0.8), w.between(0, 1.2)
	s.View.Follow, s.View.Zoom, s.View.Pitch = 1, 0.9, w.between(10, 35)
}

type relationsValue struct{ at *[]Relation }

func (v relationsValue) reset() { *v.at = nil }

func (v relationsValue) format() string {
	quoted := make([]string, len(*v.at))
	for i, relation := range *v.at {
		quoted[i] = toml.Quote(string(relation))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func (v relationsValue) parse(_ *Param, from toml.Value) error {
	*v.at = nil
	for _, item := range from.Split() {
		word, err := item.OneOf([]string{string(Flocks), string(Ignores), string(Flees), string(Chases)})
		if err != nil {
			return err
		}
		*v.at = append(*v.at, Relation(word))
	}
	return nil
}
