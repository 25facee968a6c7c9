package runner

import "github.com/throng/throng/internal/scene"

// Ahead returns the scene that the show is heading for, and the events that are still to come, with their steps counted from now.
func (r *Runner) Ahead() *scene.Script {
	script := &scene.Script{Name: r.show.Script.Name, Scene: r.Settled()}
	for e := range r.Pending() {
		e.Step -= r.Step()
		script.Events = append(script.Events, e)
	}
	return script
}
