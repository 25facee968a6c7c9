package scene

import "slices"

// dialect is what one model adds to the parameter table.
type dialect struct {
	model Model
	// tables lists the model's own tables, such as [world] and [trail].
	tables func(*Scene) []table
	// species lists the keys of one [[species]].
	species func(*Scene, *Species) []Param
	// look lists the model's keys under [look].
	look func(*Scene) []Param
	// layers are the kinds of region that the model understands.
	layers []Layer
	// gestures are what the pointer can do to its agents.
	gestures []Gesture
	// settle fills in what depends on other keys, and checks the keys against one another.
	settle func(*Scene) error
	// invent makes up a scene for Random.
	invent func(*Scene, *whim)
	// pace is the default of steps_per_second.
	pace float64
	// deep means that the world can be 3D, so the view has a camera.
	deep bool
	// counted means that a run follows each agent from start to end, so another number of them, or another size, begins another run.
	counted bool
}

var dialects = []dialect{physarumDialect, boidsDialect, strandsDialect, crowdDialect}

// Models lists every model.
func Models() []Model {
	models := make([]Model, len(dialects))
	for i, d := range dialects {
		models[i] = d.model
	}
	return models
}

func (s *Scene) dialect() *dialect {
	return &dialects[slices.IndexFunc(dialects, func(d dialect) bool { return d.model == s.Model })]
}

// Gestures lists what the pointer can do in this scene.
func (s *Scene) Gestures() []Gesture {
	if s.Is3D() {
		return slices.DeleteFunc(slices.Clone(s.dialect().gestures), func(g Gesture) bool { return g == Pour })
	}
	return s.dialect().gestures
}

// Pigments lists what the brush can paint in this scene.
func (s *Scene) Pigments() []Pigment {
	if s.Is3D() {
		return nil
	}
	var pigments []Pigment
	for _, layer := range s.dialect().layers {
		if layer != Nest {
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
