package player

import (
	"bytes"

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
	script.Scene.Fit(screen)
	if err := script.Scene.Resolve(load); err != nil {
		return script.ErrorAt(0, err)
	}
	t := newTimeline(script.Scene, screen, load)
	t.history = make([]scene.Event, 0, len(script.Events))
	for _, e := range script.Events {
		t.moveTo(e.Step)
		if _, err := t.apply(e); err != nil {
			return script.ErrorAt(e.Line, err)
		}
		if _, isMark := e.Action.(*scene.Mark); isMark {
			t.history = append(t.history, e)
		}
	}
	script.Events = t.history
	return nil
}

// SceneAt returns what a resolved script's events have made of its scene by a step.
func SceneAt(script *scene.Script, step int64) *scene.Scene {
	t := newTimeline(script.Scene, scene.FullHD, nil) // its events carry their grids
	t.skip(script.Events, step)
	return t.scene
}
