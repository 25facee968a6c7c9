package runner

import "github.com/throng/throng/internal/scene"

// Ahead returns the scene that the show is heading for, and the events that are still to come, with their times counted from now.
// The music of a take is left out.
func (r *Runner) Ahead() *scene.Script {
	script := &scene.Script{Name: r.show.Script.Name, Scene: r.Settled()}
	back := r.Moment()
	for unit := range back {
		back[unit] *= -1
	}
	for e := range r.Pending() {
		if !e.IsHeard() {
			script.Events = append(script.Events, e.Later(back))
		}
	}
	return script
}
