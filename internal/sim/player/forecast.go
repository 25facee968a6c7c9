package player

import (
	"maps"
	"slices"

	"github.com/throng/throng/internal/scene"
)

// Forecast is a run's timeline going on by itself, with nothing simulated and nothing heard.
type Forecast struct {
	time    timeline
	pending []scene.Event
}

// Forecast starts one from the present step.
func (p *Player) Forecast() *Forecast {
	f := &Forecast{*p.time, slices.Concat(p.cues, p.pending)}
	f.pending = slices.DeleteFunc(scene.Foreseen(f.pending), func(e scene.Event) bool { return e.Step <= p.Step() })
	t := &f.time
	t.eases, t.grids, t.strokes, t.history = slices.Clip(t.eases), maps.Clone(t.grids), nil, nil
	return f
}

// Advance goes on by a step.
func (f *Forecast) Advance() {
	f.pending, f.time.history = f.time.skip(f.pending, f.time.step+1), nil
}

// Step is the step that it has got to.
func (f *Forecast) Step() int64 { return f.time.step }

// Scene is the scene at that step.
func (f *Forecast) Scene() *scene.Scene { return f.time.shown() }

// Clock is the time at that step.
func (f *Forecast) Clock() scene.Sync { return f.time.sync() }

// SceneAt returns what a resolved script's events have made of its scene by a step. Its modulators have not moved it.
func SceneAt(script *scene.Script, step int64) *scene.Scene {
	t := newTimeline(script.Scene, scene.FullHD, nil) // its events carry their grids
	t.rough = true
	t.skip(scene.Foreseen(script.Events), step)
	return t.scene
}
