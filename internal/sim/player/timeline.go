package player

import (
	"fmt"
	"maps"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// timeline works out what events make of a scene. It needs no simulation, so it can skip to any step.
// A copy of it is a point to go back to.
type timeline struct {
	scene  *scene.Scene
	editor *scene.Editor
	screen scene.Screen // for a later scene that names no size
	load   scene.Loader
	grids  map[string]*scene.Grid

	step     int64
	origin   int64 // the step of the last restart
	morphs   int
	strokes  []*scene.Paint
	wipes    int // how many times the strokes have been dropped
	pointer  scene.Point
	waves    [rules.MaxWaves]wave // the newest first
	eases    []ease
	dissolve dissolve
	// history is the events that the player has not yet recorded.
	history []scene.Event
	line    int // of the event that is being applied
	// departed means that an event from outside the script has changed the run, so the script's hashes no longer hold.
	departed bool
}

// change says how deep an event or a step went, from the least to the most.
type change int

const (
	toPicture change = iota
	toRules
	toLayout // the state may need another shape
	toStart
)

func changeOf(p scene.Param) change {
	return [...]change{scene.OnPicture: toPicture, scene.OnRules: toRules, scene.OnLayout: toLayout}[p.Effect]
}

func newTimeline(opening *scene.Scene, screen scene.Screen, load scene.Loader) *timeline {
	return &timeline{
		scene: opening.Clone(), editor: new(scene.Editor), screen: screen, load: load,
		grids: maps.Clone(opening.Grids), pointer: scene.Point{Gesture: scene.Idle},
	}
}

// rewind goes back to a copy. Grids that were defined since then are still known, so they stay in the history.
func (t *timeline) rewind(to timeline) {
	for _, e := range t.history[len(to.history):] {
		if _, defines := e.Action.(*scene.Define); defines {
			to.history = append(to.history, e)
		}
	}
	*t = to
}

// moveTo goes forward to a step.
func (t *timeline) moveTo(step int64) change {
	if step == t.step {
		return toPicture
	}
	t.step, t.pointer.From = step, t.pointer.To
	if step >= t.dissolve.end() {
		t.dissolve.looks = nil
	}
	return t.applyEases()
}

// skip applies resolved events up to a step, and returns those that are left.
func (t *timeline) skip(events []scene.Event, step int64) []scene.Event {
	for ; len(events) > 0 && events[0].Step <= step; events = events[1:] {
		t.moveTo(events[0].Step)
		_, _ = t.apply(events[0]) // Resolve has tried it
	}
	t.moveTo(step)
	return events
}

// apply does an event now, whatever its step, and adds it to the history with all that it depends on.
func (t *timeline) apply(e scene.Event) (c change, err error) {
	e.Step, t.line = t.step, e.Line
	switch a := e.Action.(type) {
	case *scene.Set:
		c, err = t.set(a)
	case *scene.Morph:
		e.Action, c, err = t.morph(a)
	case *scene.Paint:
		c, err = toRules, t.paint(a)
	case *scene.Point:
		err = t.point(a)
	case *scene.Restart:
		c = t.restart()
	case *scene.Define:
		t.grids[a.Name] = a.Grid
	case *scene.Mark:
		return toPicture, nil
	}
	if err == nil {
		t.history = append(t.history, e)
	}
	return c, err
}

func (t *timeline) restart() change {
	t.origin = t.step
	clear(t.waves[:])
	return toStart
}

func (t *timeline) wipe() { t.strokes, t.wipes = nil, t.wipes+min(len(t.strokes), 1) }

func (t *timeline) paint(a *scene.Paint) error {
	switch {
	case a.Pigment == scene.Clear:
		t.wipe()
	case !slices.Contains(t.scene.Pigments(), a.Pigment):
		return fmt.Errorf("there is no %s to paint with in this %s scene", a.Pigment, t.kind())
	default:
		t.strokes = append(t.strokes, a)
	}
	return nil
}

func (t *timeline) point(a *scene.Point) error {
	if a.Gesture != scene.Idle && !slices.Contains(t.scene.Gestures(), a.Gesture) {
		return fmt.Errorf("the pointer cannot %s in this %s scene", a.Gesture, t.kind())
	}
	if a.Gesture == scene.Wave {
		copy(t.waves[1:], t.waves[:])
		t.waves[0] = wave{a.Stroke, t.step}
	} else {
		t.pointer = *a
	}
	return nil
}

// wave is where the pointer sent one out, and at which step.
type wave struct {
	scene.Stroke
	step int64
}

// inputs returns what the next step takes from the timeline.
func (t *timeline) inputs() rules.Inputs {
	now := rules.NewInputs(t.scene.Seed, t.step-t.origin, &t.pointer)
	now.Remembers = rules.Flag(t.scene.Look.Remembers())
	for i, w := range t.waves {
		now.Waves[i] = rules.NewWave(w.Stroke, t.step-w.step)
	}
	if !t.scene.Is3D() {
		now.From.Z, now.To.Z = 0, 0 // or the pointer would pull agents out of the plane
	}
	return now
}

// kind names what decides the brushes that a scene has.
func (t *timeline) kind() string {
	if t.scene.Is3D() {
		return "3D " + string(t.scene.Model)
	}
	return string(t.scene.Model)
}

func (t *timeline) set(a *scene.Set) (change, error) {
	was := t.scene
	t.editor.Open(was)
	handles, err := t.editor.Handles(a.Key)
	if err != nil {
		return toPicture, err
	}
	var before [][]float64
	for i := 0; a.Over > 0 && i < len(handles); i++ {
		before = append(before, handles[i].InForce())
	}
	if err := scene.SetAll(handles, a.Key, a.To); err != nil {
		return toPicture, err
	}
	c := changeOf(handles[0])
	if err := t.settleDraft(a.Key, c == toLayout || handles[0].InRegion || handles[0].NamesFile); err != nil {
		return c, err
	}
	dissolves := false
	for i, p := range handles {
		if a.Over > 0 && len(p.InForce()) > len(p.Numbers()) {
			return c, fmt.Errorf("%s cannot be eased to %s; ease it to a number, or leave out over", a.Key, p)
		}
		t.dropEases(func(e ease) bool { return e.key == p.Key })
		if a.Over > 0 && !t.startEase(before[i], p, a.Over) && c == toPicture {
			dissolves = true
		}
	}
	if dissolves {
		t.startDissolve(was, a.Over)
	}
	t.scene = t.editor.Scene()
	if !slices.Equal(t.scene.World.Size, was.World.Size) {
		t.wipe()
	}
	if c == toLayout && !t.scene.CanFollow(was) {
		c = t.restart()
	}
	return c, nil
}

// settleDraft checks the editor's draft after a key was set. Only a key that can name a file,
// resize the world or change a region needs the whole scene resolved again.
func (t *timeline) settleDraft(key string, whole bool) error {
	if !whole {
		return t.editor.Settle()
	}
	next := t.editor.Scene().Clone()
	if err := t.resolve(next); err != nil {
		return err
	}
	t.editor.Open(next)
	_, err := t.editor.Handles(key) // so that an ease may change a region
	return err
}

func (t *timeline) morph(a *scene.Morph) (resolved *scene.Morph, c change, err error) {
	next := a.Scene.Clone()
	if next.Dir == "" {
		next.Dir = t.scene.Dir
	}
	if err := t.resolve(next); err != nil {
		return nil, c, err
	}
	resolved = &scene.Morph{Scene: next.Clone(), Over: a.Over}
	was := t.scene
	t.scene, t.eases = next, nil
	t.morphs++
	if next.Model != was.Model || !slices.Equal(next.World.Size, was.World.Size) {
		t.pointer = scene.Point{Gesture: scene.Idle}
		t.wipe()
	}
	switch {
	case !next.CanFollow(was):
		t.dissolve.looks = nil
		return resolved, t.restart(), nil
	case a.Over == 0:
		t.dissolve.looks = nil
	default:
		t.startDissolve(was, a.Over)
		t.easeFrom(was, a.Over)
	}
	return resolved, toLayout, nil
}
