package player

import (
	"slices"

	"github.com/throng/throng/internal/scene"
)

// span is a stretch of steps, and the way through it.
type span struct {
	start, steps int64
	curve        scene.Curve
}

func (s span) end() int64 { return s.start + s.steps }

// progress rises from 0 to 1.
func (s span) progress(step int64) float64 {
	return s.curve.At((min(step-s.start, s.steps) << scene.CurveFraction) / s.steps)
}

// ease is a parameter on its way from one value to another.
type ease struct {
	key      string
	from, to []float64
	span
	line int // of the event that began it
}

func (e ease) at(step int64) []float64 {
	now := make([]float64, len(e.to))
	for i := range now {
		now[i] = mix(e.from[i], e.to[i], e.progress(step))
	}
	return now
}

// startEase puts a parameter back to the numbers that it had, to arrive at its new ones over some steps.
// It reports whether the parameter is of a kind that can be eased.
func (t *timeline) startEase(from []float64, p scene.Param, over span) bool {
	to := p.Numbers()
	if p.Effect == scene.OnLayout || len(to) == 0 || len(from) != len(to) {
		return false
	}
	if !slices.Equal(from, to) {
		t.eases = append(t.eases, ease{p.Key, from, to, over, t.line})
		p.SetNumbers(slices.Clone(from))
	}
	return true
}

// dropEases leaves the old list as it was, since a copy of the timeline may share it.
func (t *timeline) dropEases(drop func(ease) bool) {
	if slices.ContainsFunc(t.eases, drop) {
		t.eases = slices.DeleteFunc(slices.Clone(t.eases), drop)
	}
}

// applyEases gives each eased parameter its value at the present step.
func (t *timeline) applyEases() (c change) {
	if len(t.eases) == 0 {
		return toPicture
	}
	t.editor.Open(t.scene)
	for _, e := range t.eases {
		// A region loses some keys when its shape changes.
		if handles, lost := t.editor.Handles(e.key); lost == nil {
			handles[0].SetNumbers(e.at(t.step))
			c = max(c, changeOf(handles[0]))
		}
	}
	t.scene = t.editor.Scene()
	t.dropEases(func(e ease) bool { return t.step >= e.end() })
	return c
}

// settled returns a copy of the scene with every ease at its end.
func (t *timeline) settled() *scene.Scene {
	end := *t
	for _, e := range t.eases {
		end.step = max(end.step, e.end())
	}
	end.applyEases()
	return end.scene.Clone()
}

// easeFrom eases the numbers of the scene that was on show into those of the new one.
// The look dissolves instead, and regions and measures change at once. A new species starts with the numbers of one of the old, and a modulator on a new key fades in.
func (t *timeline) easeFrom(was *scene.Scene, over span) {
	was = was.Clone()
	for known := len(was.Species); len(was.Species) < len(t.scene.Species); {
		was.Species = append(was.Species, was.Species[len(was.Species)%known])
	}
	before, modulators := was.OwnParams(), t.scene.Modulators
	for _, p := range t.scene.OwnParams() {
		i := slices.IndexFunc(before, func(b scene.Param) bool { return b.Key == p.Key })
		switch {
		case p.Table == "modulate" && p.Name == "amount":
			if !drives(was, modulators[0].Key) {
				t.startEase([]float64{0}, p, over)
			}
			modulators = modulators[1:]
		case i >= 0 && p.Table != "modulate" && p.Table != "look" && p.Table != "measure" && p.Key != "tempo":
			t.startEase(before[i].InForce(), p, over)
		}
	}
}
