package scene

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/msg"
)

// Screen is a size in pixels.
type Screen struct{ Width, Height int }

// Numbers returns the size as a Mark holds it.
func (s Screen) Numbers() []float64 { return []float64{float64(s.Width), float64(s.Height)} }

// FullHD is the screen that commands without a window assume.
var FullHD = Screen{1920, 1080}

// Fit gives a scene that names no size the screen's shape. A screen close to full HD gets a
// cell to a pixel; any other gets full HD's area, so that a scene keeps its density.
func (s *Scene) Fit(screen Screen) {
	if len(s.World.Size) > 0 {
		return
	}
	w, h := float64(screen.Width), float64(screen.Height)
	if area := w * h / float64(FullHD.Width*FullHD.Height); area < 0.75 || area > 1.35 {
		w, h = math.Round(w/math.Sqrt(area)), math.Round(h/math.Sqrt(area))
	}
	s.World.Size = []float64{max(1, min(w, MaxSide)), max(1, min(h, MaxSide))}
}

// SetAgents shares a total among the species in their proportions.
func (s *Scene) SetAgents(total int64) error {
	switch {
	case s.Start != "":
		return fmt.Errorf("the rows of %s set the number of agents; remove the key start to choose it", s.Start)
	case total > MaxAgents:
		return fmt.Errorf("%s agents are over the limit of %s", msg.Count(total), msg.Count(MaxAgents))
	case total < int64(len(s.Species)):
		return fmt.Errorf("the number of agents must be at least %d, one for each species, not %d", len(s.Species), total)
	}
	weight := int64(s.Agents())
	for i := range s.Species {
		sp := &s.Species[i]
		others := int64(len(s.Species) - 1 - i)
		share := max(1, min((total*sp.Agents+weight/2)/weight, total-others))
		total, weight, sp.Agents = total-share, weight-sp.Agents, share
	}
	return nil
}

// CanScale reports whether Scale takes the scene.
func (s *Scene) CanScale() bool { return s.Start == "" && !s.spec().inMetres }

// Scale multiplies the world, and every length and count with it, so that the scene keeps its character.
func (s *Scene) Scale(factor float64) error {
	if !(factor >= 1.0/1024 && factor <= 1024) {
		return fmt.Errorf("the scale must be from 0.001 to 1024, not %g", factor)
	}
	if !s.CanScale() {
		return errors.New("a crowd, or a scene that starts from a file of agents, cannot be scaled; use --output-size")
	}
	s.scaleModulators(factor)
	for _, p := range s.Params() {
		if err := s.scaleParam(p, factor); err != nil {
			return err
		}
	}
	return nil
}

func (s *Scene) scaleParam(p Param, factor float64) error {
	if p.scaling == 0 {
		return nil
	}
	numbers := p.Numbers()
	for i := range numbers {
		for range p.scaling {
			numbers[i] *= factor
		}
		if p.Name == "agents" && s.Is3D() {
			numbers[i] *= factor
		}
		if p.Key == "world.size" {
			numbers[i] = math.Round(numbers[i])
		}
		if math.Abs(numbers[i]) > p.Max {
			return fmt.Errorf("scaled by %g, %s %w; use a smaller scale", factor, p.Key, p.check(numbers[i]))
		}
	}
	p.SetNumbers(numbers)
	return nil
}

// Reshape gives a flat scene, which must have a size, another. It is scaled to the same area, and its regions stay about the middle.
// A scene that is in 3D, or that cannot be scaled, stays as it is.
func (s *Scene) Reshape(size []float64) error {
	own := s.World.Size
	if len(size) != 2 || s.Is3D() || !s.CanScale() || slices.Equal(size, own) {
		return nil
	}
	if err := s.Scale(math.Sqrt(size[0] * size[1] / (own[0] * own[1]))); err != nil {
		return err
	}
	centred := func(places []float64) []float64 {
		places = slices.Clone(places)
		for i := range places {
			places[i] = max(-2*MaxSide, min(places[i]+(size[i%2]-s.World.Size[i%2])/2, 2*MaxSide))
		}
		return places
	}
	for i := range s.Regions {
		r := &s.Regions[i]
		r.At, r.Points = centred(r.At), centred(r.Points)
	}
	for i := range s.Modulators {
		if m := &s.Modulators[i]; strings.HasSuffix(m.Key, ".at") || strings.HasSuffix(m.Key, ".points") {
			m.Range = centred(m.Range)
		}
	}
	s.World.Size = size
	return nil
}

// Scale scales the scene, which must have a size, and the events with it.
func (s *Script) Scale(factor float64) error {
	current, editor := s.Scene.Clone(), new(Editor)
	for _, e := range s.Events {
		var err error
		switch a := e.Action.(type) {
		case *Set:
			// A mistake in the event is left for Resolve to report, with its line.
			for _, value := range []*toml.Value{&a.From, &a.To} {
				editor.Open(current)
				if handles, unknown := editor.Handles(a.Key); unknown == nil && value.Source() != "" && SetAll(handles, a.Key, *value) == nil {
					err = cmp.Or(err, editor.Scene().scaleParam(handles[0], factor))
					*value = handles[0].Value()
				}
			}
		case *Morph:
			if a.Scene != nil {
				a.Scene.Fit(FullHD)
				current, err = a.Scene.Clone(), a.Scene.Scale(factor)
			}
		case *Paint:
			a.scale(factor)
		case *Point:
			a.scale(factor)
		case *Mark:
			a.Picture = nil
		}
		if err != nil {
			return err
		}
	}
	return s.Scene.Scale(factor)
}

func (s *Stroke) scale(factor float64) {
	s.From, s.To, s.Radius = slices.Clone(s.From), slices.Clone(s.To), min(s.Radius*factor, MaxSide)
	for _, end := range [][]float64{s.From, s.To} {
		for axis := range end {
			end[axis] = max(-2*MaxSide, min(end[axis]*factor, 2*MaxSide))
		}
	}
}

// Shrink makes a script small enough to check in a moment, with all of its features still in play.
func (s *Script) Shrink() error {
	const cells = 320 * 180
	agents := s.Scene.spec().fewAgents
	if s.Scene.Fit(FullHD); s.Scene.spec().inMetres {
		return s.Scene.SetAgents(int64(min(s.Scene.Agents(), agents)))
	}
	size := s.Scene.World.Size
	for factor := 1.0; ; factor /= 2 {
		volume := math.Pow(factor, float64(len(size)))
		if float64(s.Scene.Agents())*volume <= float64(agents) && (!s.Scene.HasTrail() || s.Scene.Extent()*volume <= cells) {
			return s.Scale(factor)
		}
	}
}
