package player

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// timeline works out what events make of a scene. It needs no simulation, so it can skip to any step.
// A copy of it is a point to go back to.
type timeline struct {
	scene  *scene.Scene // with its own values, before modulation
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
	pressed  int64                // the step of its event
	waves    [rules.MaxWaves]wave // the newest first
	eases    []ease
	dissolve dissolve

	blackout, frozen bool
	clock            clock
	signals          []signal
	modulation
	sensed bool // the signals and the modulators have moved on for the coming step
	// rough leaves them where they are, for work that needs only the scene's own values, so that it can leap to any step.
	rough bool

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
	t := &timeline{
		scene: opening.Clone(), editor: new(scene.Editor), screen: screen, load: load,
		grids: maps.Clone(opening.Grids), pointer: scene.Point{Gesture: scene.Idle}, clock: newClock(opening),
	}
	t.startModulators()
	return t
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

func (t *timeline) moment() scene.Moment { return t.clock.at(float64(t.step)) }

// sense readies the coming step, once: it takes the signals, moves the modulators, and sets the clock's pace.
func (t *timeline) sense() (c change) {
	if t.sensed {
		return toPicture
	}
	if t.sensed = true; t.rough {
		t.clock.follow(t.scene, t.step)
		return toPicture
	}
	t.hear()
	t.clock.follow(t.shown(), t.step)
	return t.modulate()
}

// steadyFor is how many steps can be taken in one leap, with the same result as one at a time or, if the timeline is rough, nearly.
func (t *timeline) steadyFor() int64 {
	steps := int64(1 << 41)
	if !t.rough && len(t.levels)+len(t.signals) > 0 {
		return 1
	}
	for _, e := range t.eases {
		if e.key == "steps_per_second" || e.key == "tempo" {
			if !t.rough {
				return 1
			}
			steps = min(steps, 1+e.steps/4096)
		}
	}
	return steps
}

// moveTo goes forward to a step.
func (t *timeline) moveTo(step int64) (c change) {
	for t.step < step {
		c = max(c, t.sense(), t.leap(min(step-t.step, t.steadyFor())))
	}
	return c
}

func (t *timeline) leap(steps int64) change {
	if t.frozen {
		t.origin += steps
		for i := range t.waves {
			t.waves[i].step += steps
		}
	}
	t.step, t.sensed, t.pointer.From = t.step+steps, false, t.pointer.To
	if t.clock.arrive(t.step); t.pointer.Over > 0 && t.step >= t.pressed+t.pointer.Over {
		t.pointer = scene.Point{Gesture: scene.Idle}
	}
	if t.step >= t.dissolve.end() {
		t.dissolve.looks = nil
	}
	return t.applyEases()
}

// skip applies resolved events up to a step, and returns those that are left. It passes over cues, whose firings a history has.
func (t *timeline) skip(events []scene.Event, step int64) []scene.Event {
	for ; len(events) > 0 && events[0].Step <= step; events = events[1:] {
		if t.moveTo(events[0].Step); events[0].Cue == nil {
			_, _ = t.apply(events[0]) // Resolve has tried it
		}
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
	case *scene.Blackout:
		t.blackout = a.On
	case *scene.Freeze:
		c, t.frozen = toRules, a.On
	case *scene.Sync:
		t.clock.set(a, t.shown(), t.step)
	case *scene.Signals:
		err = t.store(a)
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
		if err := cmp.Or(t.scene.CheckPlaces(a.From), t.scene.CheckPlaces(a.To)); err != nil {
			return fmt.Errorf("the stroke's end %w", err)
		}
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
		t.pointer, t.pressed = *a, t.step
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
	now.Remembers = rules.Flag(t.shown().Look.Remembers())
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
