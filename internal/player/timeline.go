package player

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/throng/throng/internal/scene"
)

// timeline works out what events make of a scene. It needs no simulation, so it can skip to any step.
type timeline struct {
	scene   *scene.Scene
	screen  scene.Screen // for a later scene that names no size
	step    int64
	origin  int64 // the step of the last restart
	grids   map[string]*scene.Grid
	strokes []*scene.Paint
	pointer scene.Point
	eases   []ease
	// dissolve is the look that is fading out, if before is set.
	dissolve struct {
		before *scene.Scene
		span
	}
	history []scene.Event
}

// span is a stretch of steps.
type span struct{ start, steps int64 }

// progress rises smoothly from 0 to 1. It is worked out in integers, so that it is the same everywhere.
func (s span) progress(step int64) float64 {
	t := min(step-s.start, s.steps) << 16 / s.steps
	return float64(t*t*(3<<16-2*t)>>32) / (1 << 16)
}

type ease struct {
	key      string
	from, to []float64
	span
}

// change says what an event or a step did, from the least to the most.
type change int

const (
	toPicture change = iota
	toRules
	toStart
)

func newTimeline(opening *scene.Scene, screen scene.Screen) *timeline {
	return &timeline{scene: opening.Clone(), screen: screen, grids: maps.Clone(opening.Grids), pointer: scene.Point{Gesture: scene.Idle}}
}

// moveTo goes forward to a step.
func (t *timeline) moveTo(step int64) (c change) {
	if step == t.step {
		return toPicture
	}
	t.step, t.pointer.From = step, t.pointer.To
	if d := &t.dissolve; step >= d.start+d.steps {
		d.before = nil
	}
	if len(t.eases) == 0 {
		return toPicture
	}
	t.scene = t.scene.Clone()
	return t.applyEases()
}

// skip applies resolved events up to a step, and returns those that are left.
func (t *timeline) skip(events []scene.Event, step int64) []scene.Event {
	for ; len(events) > 0 && events[0].Step <= step; events = events[1:] {
		t.moveTo(events[0].Step)
		_, _ = t.apply(events[0].Action) // Resolve has tried it
	}
	t.moveTo(step)
	return events
}

// settled returns the scene with every ease at its end.
func (t *timeline) settled() *scene.Scene {
	end := timeline{scene: t.scene.Clone(), eases: slices.Clone(t.eases)}
	for _, e := range t.eases {
		end.step = max(end.step, e.start+e.steps)
	}
	end.applyEases()
	return end.scene
}

// SceneAt returns what a resolved script's events have made of its scene by a step.
func SceneAt(script *scene.Script, step int64) *scene.Scene {
	t := newTimeline(script.Scene, scene.FullHD)
	t.skip(script.Events, step)
	return t.scene
}

func (t *timeline) applyEases() (c change) {
	for _, p := range t.scene.Params() {
		i := slices.IndexFunc(t.eases, func(e ease) bool { return e.key == p.Key })
		if i < 0 {
			continue
		}
		e := t.eases[i]
		now := slices.Clone(e.to)
		if share := e.progress(t.step); share < 1 {
			for k := range now {
				now[k] = e.from[k] + float64((e.to[k]-e.from[k])*share) // the conversion forbids a fused multiply-add
			}
		}
		if p.SetNumbers(now); p.Effect != scene.OnPicture {
			c = toRules
		}
	}
	t.eases = slices.DeleteFunc(t.eases, func(e ease) bool { return t.step >= e.start+e.steps })
	return c
}

// apply does an action now, and adds it to the history with all that it depends on.
func (t *timeline) apply(action scene.Action) (c change, err error) {
	switch a := action.(type) {
	case *scene.Set:
		c, err = t.set(a)
	case *scene.Morph:
		action, c, err = t.morph(a)
	case *scene.Paint:
		c, err = toRules, t.paint(a)
	case *scene.Point:
		err = t.point(a)
	case *scene.Restart:
		c, t.origin = toStart, t.step
	case *scene.Define:
		t.grids[a.Name] = a.Grid
	case *scene.Mark:
		return toPicture, nil
	}
	if err == nil {
		t.history = append(t.history, scene.Event{Step: t.step, Action: action})
	}
	return c, err
}

func (t *timeline) paint(a *scene.Paint) error {
	switch {
	case a.Pigment == scene.Clear:
		t.strokes = nil
	case !slices.Contains(t.scene.Pigments(), a.Pigment):
		return fmt.Errorf("there is no %s to paint with in this %s scene", a.Pigment, t.kind())
	default:
		t.strokes = append(t.strokes, a)
	}
	return nil
}

// kind names what decides the brushes that a scene has.
func (t *timeline) kind() string {
	if t.scene.Is3D() {
		return "3D " + string(t.scene.Model)
	}
	return string(t.scene.Model)
}

func (t *timeline) point(a *scene.Point) error {
	if a.Gesture != scene.Idle && !slices.Contains(t.scene.Gestures(), a.Gesture) {
		return fmt.Errorf("the pointer cannot %s in this %s scene", a.Gesture, t.kind())
	}
	t.pointer = *a
	return nil
}

func (t *timeline) set(a *scene.Set) (c change, err error) {
	next := t.scene.Clone()
	if err := next.Set(a.Key, a.To); err != nil {
		return c, err
	}
	if err := t.resolve(next); err != nil {
		return c, err
	}
	before, _ := t.scene.Find(a.Key)
	after, _ := next.Find(a.Key)
	for i, p := range after {
		t.eases = slices.DeleteFunc(t.eases, func(e ease) bool { return e.key == p.Key })
		if p.Effect != scene.OnPicture {
			c = toRules
		}
		if a.Over > 0 && (i >= len(before) || !t.startEase(before[i], p, a.Over)) && p.Effect == scene.OnPicture {
			t.dissolve.before, t.dissolve.span = t.scene, span{t.step, a.Over}
		}
	}
	if !slices.Equal(next.World.Size, t.scene.World.Size) {
		t.strokes = nil
	}
	if !next.CanFollow(t.scene) {
		c, t.origin = toStart, t.step
	}
	t.scene = next
	return c, nil
}

// startEase puts a parameter back to the value that it had, to arrive at its new one over some steps.
func (t *timeline) startEase(before, after scene.Param, steps int64) bool {
	from, to := before.Numbers(), after.Numbers()
	if after.Effect == scene.OnLayout || len(to) == 0 || len(from) != len(to) {
		return false
	}
	if !slices.Equal(from, to) {
		t.eases = append(t.eases, ease{after.Key, from, to, span{t.step, steps}})
		after.SetNumbers(slices.Clone(from))
	}
	return true
}

func (t *timeline) morph(a *scene.Morph) (resolved *scene.Morph, c change, err error) {
	next := a.Scene.Clone()
	if next.Fit(t.screen); next.Dir == "" {
		next.Dir = t.scene.Dir
	}
	if err := t.resolve(next); err != nil {
		return nil, c, err
	}
	resolved = &scene.Morph{Scene: next.Clone(), Over: a.Over}
	was := t.scene
	t.scene, t.eases, t.dissolve.before = next, nil, nil
	if next.Model != was.Model || !slices.Equal(next.World.Size, was.World.Size) {
		t.strokes, t.pointer = nil, scene.Point{Gesture: scene.Idle}
	}
	if !next.CanFollow(was) {
		t.origin = t.step
		return resolved, toStart, nil
	}
	if a.Over > 0 {
		t.dissolve.before, t.dissolve.span = was, span{t.step, a.Over}
		t.easeFrom(was, a.Over)
	}
	return resolved, toRules, nil
}

// easeFrom eases what can flow from one scene to the next. Regions change at once, the look
// dissolves, and a new species starts as one of the old.
func (t *timeline) easeFrom(was *scene.Scene, steps int64) {
	was = was.Clone()
	for known := len(was.Species); len(was.Species) < len(t.scene.Species); {
		was.Species = append(was.Species, was.Species[len(was.Species)%known])
	}
	before := was.Params()
	for _, p := range t.scene.Params() {
		table, _, _ := strings.Cut(p.Key, ".")
		i := slices.IndexFunc(before, func(b scene.Param) bool { return b.Key == p.Key })
		if i >= 0 && table != "look" && !t.scene.Has(scene.Layer(table)) {
			t.startEase(before[i], p, steps)
		}
	}
}
