package live

import (
	"slices"
	"time"

	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// edit is one step of undo. It holds only what the user changed, so whatever the timeline has done since then stays.
type edit struct {
	name string
	// values put some keys back.
	values []*scene.Set
	// strokes were painted or else cleared, in a world of this size.
	strokes []*scene.Paint
	cleared bool
	world   []float64
	// left is the scene that the show moved on from.
	left *trial

	undone  bool
	gesture int       // that made it, or zero for a knob
	touched time.Time // when it last grew, or zero once it cannot
}

// valuesBefore returns the events that would take back another, or nil if it changes nothing. It spoils the scene.
func valuesBefore(s *scene.Scene, a *scene.Set) (values []*scene.Set) {
	named, err := s.Find(a.Key)
	if err != nil {
		return nil
	}
	// Others may change too, as a palette drops the scene's own colours. They are put back after it.
	params := slices.Concat(named, slices.DeleteFunc(s.OwnParams(), func(p scene.Param) bool {
		return slices.ContainsFunc(named, func(n scene.Param) bool { return n.Key == p.Key })
	}))
	before := make([]*scene.Set, len(params))
	for i, p := range params {
		before[i] = &scene.Set{Key: p.Key, To: p.Value()}
	}
	if scene.SetAll(named, a.Key, a.To) != nil {
		return nil
	}
	changed := false
	for i, p := range params {
		differs := p.Value().Source() != before[i].To.Source()
		if changed = changed || differs; differs || i < len(named) {
			values = append(values, before[i])
		}
	}
	if !changed {
		return nil
	}
	return values
}

// revert undoes the edit or, if it is undone, redoes it. It reports whether that changed anything.
func (e *edit) revert(p *playlist) bool {
	e.undone = !e.undone
	if to := e.left; to != nil {
		now := p.onShow()
		now.serial = p.trials.list[p.trials.now].serial
		e.left = &now
		return p.restore(*to, trialSeconds)
	}
	set := e.swapValues(p.run)
	return e.swapStrokes(p.run) || set
}

func (e *edit) swapValues(run *runner.Runner) (changed bool) {
	now := run.Settled()
	for i, value := range e.values {
		// The timeline may have moved to a scene that lacks the key.
		if found, err := now.Find(value.Key); err == nil {
			e.values[i] = &scene.Set{Key: value.Key, To: found[0].Value()}
			changed = changed || found[0].Value().Source() != value.To.Source()
			run.Send(value)
		}
	}
	run.Flush()
	return changed
}

func (e *edit) swapStrokes(run *runner.Runner) (changed bool) {
	if len(e.strokes) == 0 || !slices.Equal(e.world, run.Scene().World.Size) {
		return false
	}
	now := run.Strokes()
	var next []*scene.Paint
	switch {
	case e.cleared && e.undone:
		next = slices.Concat(e.strokes, now)
	case !e.cleared && !e.undone:
		next = slices.Concat(now, e.strokes)
	default:
		own := map[*scene.Paint]bool{}
		for _, stroke := range e.strokes {
			own[stroke] = true
		}
		next = slices.DeleteFunc(slices.Clone(now), func(stroke *scene.Paint) bool { return own[stroke] })
	}
	repaint(run, next)
	return len(next) != len(now)
}
