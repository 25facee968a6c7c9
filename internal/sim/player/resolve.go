package player

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
)

// resolve gives a scene its size and its grids. Any grids that the history lacks go into it, so that a replay needs no files.
func (t *timeline) resolve(next *scene.Scene) error {
	for _, name := range next.GridNames() {
		if next.Grids[name] == nil {
			next.Grids[name] = t.grids[name]
		}
	}
	next.Fit(t.screen)
	if err := next.Resolve(t.load); err != nil {
		return err
	}
	for _, name := range next.GridNames() {
		grid, known := next.Grids[name], t.grids[name]
		if known != nil && known.Width == grid.Width && bytes.Equal(known.Data, grid.Data) {
			next.Grids[name] = known
		} else if _, err := t.apply(scene.Event{Action: &scene.Define{Name: name, Grid: grid}, Line: t.line}); err != nil {
			return err
		}
	}
	return nil
}

// Resolve makes a script ready to play: it gives the scene a size, decodes every file that it or
// an event names, and tries each event, so that a bad one is reported before any long work.
func Resolve(script *scene.Script, screen scene.Screen, load scene.Loader) error {
	script.DecideSealed()
	script.Scene.Fit(screen)
	if err := script.Scene.Resolve(load); err != nil {
		return script.ErrorAt(0, err)
	}
	err := resolveEvents(script, screen, load, 0)
	if played, mark := script.End(); err != nil && mark != nil {
		// A morph starts from where the modulators are, so what a run took may be refused until they are followed step by step.
		return resolveEvents(script, screen, load, played)
	}
	return err
}

// resolveEvents is exact up to a step, and rough after it.
func resolveEvents(script *scene.Script, screen scene.Screen, load scene.Loader, exact int64) error {
	r := resolver{timeline: newTimeline(script.Scene, screen, load)}
	r.history = make([]scene.Event, 0, len(script.Events))
	for _, e := range script.Events {
		r.rough = exact == 0 || e.Step > exact
		if line, err := r.tryCues(e.Step); err != nil {
			return script.ErrorAt(line, err)
		}
		if err := r.add(e); err != nil {
			return script.ErrorAt(e.Line, err)
		}
	}
	r.rough = true
	if line, err := r.tryCues(math.MaxInt64); err != nil {
		return script.ErrorAt(line, err)
	}
	if script.Events = r.history; r.defines != nil {
		script.Events = append(r.defines, r.history...)
		slices.SortStableFunc(script.Events, func(a, b scene.Event) int { return cmp.Compare(a.Step, b.Step) })
	}
	return nil
}

// resolver tries a script's events in turn. Its history is the resolved script.
type resolver struct {
	*timeline
	// waiting are the places in the history of the cues that are yet to be tried, and defines the grids that those tried need.
	waiting []int
	defines []scene.Event
	// marked means that the cues to come were waiting when a run was stored. It had taken them, so it is for their firing to refuse them.
	marked bool
}

func (r *resolver) add(e scene.Event) (err error) {
	r.moveTo(e.Step)
	_, isMark := e.Action.(*scene.Mark)
	switch r.marked = r.marked || isMark; {
	case e.Cue != nil:
		e.Cue, r.waiting = new(*e.Cue), append(r.waiting, len(r.history))
		fallthrough
	case isMark:
		r.history = append(r.history, e)
	default:
		_, err = r.apply(e)
	}
	return err
}

// tryCues tries each cue that first fires before a step, at the step that the pace and the tempo foretell.
func (r *resolver) tryCues(before int64) (line int, err error) {
	for len(r.waiting) > 0 && r.step < before {
		r.clock.follow(r.scene, r.step)
		first, due := 0, int64(math.MaxInt64)
		for i, at := range r.waiting {
			if step := r.firstFiring(r.history[at].Cue); step < due {
				first, due = i, step
			}
		}
		if due > r.step {
			r.moveTo(min(due, before, r.step+r.steadyFor()))
			continue
		}
		at := r.waiting[first]
		r.waiting = slices.Delete(r.waiting, first, first+1)
		if err := r.try(at); err != nil {
			return r.history[at].Line, err
		}
	}
	return 0, nil
}

// try fires the cue at a place in the history, and notes there what came of it.
func (r *resolver) try(at int) error {
	e, before := r.history[at], *r.timeline
	if _, err := r.apply(r.fired(e)); err != nil {
		if r.marked {
			r.rewind(before)
			e.Cue.First, err = nil, nil
		}
		return err
	}
	added := r.history[len(before.history):]
	first := added[len(added)-1]
	for _, define := range added[:len(added)-1] {
		define.Step = e.Step
		r.defines = append(r.defines, define)
	}
	r.history = r.history[:len(before.history)]
	if resolved, ok := first.Action.(*scene.Morph); ok {
		morph := *e.Action.(*scene.Morph)
		morph.Scene, r.history[at].Action = resolved.Scene, &morph
	}
	switch e.Cue.First, e.Cue.End = &first, 0; {
	case e.Cue.HasEnd():
		e.Cue.End = r.clock.stepOf(e.Cue.Until, r.step)
	case !e.Cue.Repeats():
		e.Cue.End = first.End()
	}
	if e.Cue.On != "" { // it may never fire
		before.history = r.history
		e.Cue.First, *r.timeline = nil, before
	}
	return nil
}
