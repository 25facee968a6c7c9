package scene

import "slices"

// modelSpec is what one model adds to the parameter table.
type modelSpec struct {
	model Model
	// tables lists the model's own tables, such as [world] and [trail].
	tables func(*Scene) []table
	// species lists the keys of one [[species]].
	species func(*Scene, *Species) []Param
	// look lists the model's keys under [look].
	look func(*Scene) []Param
	// view, unless it is nil, lists its keys under [view] beyond those of a flat world.
	view func(*Scene) []Param
	// measure lists its keys under [measure].
	measure func(*Measure) []Param
	// layers are the kinds of region that the model understands.
	layers []Layer
	// gestures are what the pointer can do to its agents.
	gestures []Gesture
	// settle fills in what depends on other keys, and checks the keys against one another.
	settle func(*Scene) error
	// invent makes up a scene for Random.
	invent func(*Scene, *chooser)
	// pace is the default of steps_per_second.
	pace float64
	// hasTrail means that the world is a grid of cells that hold a trail.
	hasTrail bool
	// inMetres means that lengths are real ones, which scaling would make false.
	inMetres bool
	// clocked means that a run is timed from start to end. Its picture has room for a clock,
	// and another number of agents, or another size, begins another run.
	clocked bool
	// fewAgents is a number that the CPU reference steps in a moment.
	fewAgents int
}

var specs []modelSpec

func init() { specs = []modelSpec{physarumSpec, boidsSpec, strandsSpec, crowdSpec} } // a spec can lead back to specs

// Models lists every model.
func Models() []Model {
	models := make([]Model, len(specs))
	for i, d := range specs {
		models[i] = d.model
	}
	return models
}

func (s *Scene) spec() *modelSpec {
	return &specs[slices.IndexFunc(specs, func(d modelSpec) bool { return d.model == s.Model })]
}

// HasTrail reports whether the world is a grid of cells that hold a trail.
func (s *Scene) HasTrail() bool { return s.spec().hasTrail }

// HasClock reports whether the picture has room for a clock.
func (s *Scene) HasClock() bool { return s.spec().clocked }

// Gestures lists what the pointer can do in this scene.
func (s *Scene) Gestures() []Gesture {
	switch {
	case s.IsVolume():
		return []Gesture{Pour}
	case s.Is3D():
		return slices.DeleteFunc(slices.Clone(s.spec().gestures), func(g Gesture) bool { return g == Pour })
	}
	return s.spec().gestures
}

// Pigments lists what the brush can paint in this scene.
func (s *Scene) Pigments() []Pigment {
	if s.Is3D() && !s.HasTrail() {
		return nil
	}
	var pigments []Pigment
	for _, layer := range s.spec().layers {
		if layer != Nest && layer != Slow && !layer.IsArea() {
			pigments = append(pigments, Pigment(layer))
		}
	}
	return append(pigments, Eraser)
}

// New returns a scene of one species in which every key has its default.
func New(model Model) *Scene {
	s := &Scene{Model: model, Species: make([]Species, 1), Grids: map[string]*Grid{}}
	s.reset()
	return s
}

func (s *Scene) reset() {
	for _, p := range s.Params() {
		p.value.reset()
	}
}
