package scene

import (
	"cmp"
	"slices"
)

// Editor makes changed copies of scenes, cheaply enough to do so at every step. Its handles are bound to a draft
// of its own, into which Open copies a scene. So a key is looked up once, however many scenes it then changes,
// and a copy shares the regions of the scene that it came from unless one of their keys was asked for.
//
// The zero value is ready to use.
type Editor struct {
	draft   Scene
	handles map[string][]Param
	// regions are those of the open scene. touched means that the draft's own may differ from them.
	regions []Region
	touched bool
}

// Open makes the draft a copy of a scene.
func (e *Editor) Open(s *Scene) {
	species, regions, modulators := e.draft.Species, e.draft.Regions, e.draft.Modulators
	if s.Model != e.draft.Model || len(s.Species) != len(species) || len(s.Modulators) != len(modulators) {
		species, modulators, e.handles = make([]Species, len(s.Species)), make([]Modulator, len(s.Modulators)), map[string][]Param{}
	}
	if e.touched || !sameArray(s.Regions, e.regions) {
		haveSameKeys := func(a, b Region) bool { return a.Layer == b.Layer && a.Shape == b.Shape }
		if !slices.EqualFunc(regions, s.Regions, haveSameKeys) {
			regions, e.handles = make([]Region, len(s.Regions)), map[string][]Param{}
		}
		copy(regions, s.Regions)
	}
	copy(species, s.Species)
	copy(modulators, s.Modulators)
	e.draft, e.regions, e.touched = *s, s.Regions, false
	e.draft.Species, e.draft.Regions, e.draft.Modulators = species, regions, modulators
}

// Handles returns the draft's parameters that a key names, as Scene.Find does.
func (e *Editor) Handles(key string) (handles []Param, err error) {
	key = cleanKey(key)
	if handles = e.handles[key]; handles == nil {
		if handles, err = e.draft.Find(key); err != nil {
			return nil, err
		}
		e.handles[key] = handles
	}
	if handles[0].InRegion {
		e.touched = true
		if handles[0].Name == "shape" {
			clear(e.handles) // another shape has other keys
		}
	}
	return handles, nil
}

// Modulator returns one of the draft's, which its handles may have changed.
func (e *Editor) Modulator(index int) *Modulator { return &e.draft.Modulators[index] }

// Settle is Scene.Settle for a draft whose layout, regions and modulators are as they were.
func (e *Editor) Settle() error {
	return cmp.Or(e.draft.spec().settle(&e.draft), e.draft.checkMeasure())
}

// Scene returns a copy of the draft.
func (e *Editor) Scene() *Scene {
	if e.touched {
		e.regions, e.touched = slices.Clone(e.draft.Regions), false
	}
	s := e.draft
	s.Species, s.Regions, s.Modulators = slices.Clone(s.Species), e.regions, slices.Clone(s.Modulators)
	return &s
}

// sameArray reports whether two slices are one, without reading them.
func sameArray[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }
