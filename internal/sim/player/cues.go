package player

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/throng/throng/internal/scene"
)

// fires reports whether a cue fires at this step, and whether it never will again.
// It keeps nothing of the cue's, so a run goes on from a checkpoint as it would have.
func (t *timeline) fires(c *scene.Cue) (fires, over bool) {
	was, now := t.clock.was, t.clock.now
	switch {
	case c.HasEnd() && now.Reached(c.Until):
		return false, true
	case !now.Reached(c.Time):
		return false, false
	case c.On != "":
		s := t.signal(c.On)
		return s.rose && c.Takes(s.rises-1), false
	case c.Every.Count == 0:
		return true, true
	}
	firing := func(at scene.Moment) float64 { return math.Floor((at[c.Time.Unit] - c.Time.Count) / c.Every.Count) }
	return firing(now) > firing(was) && c.Takes(int64(firing(now))), false
}

// fireCues stages those that fire at this step. One that repeats may outlast the scene that it was for, and is then dropped with a warning.
func (p *Player) fireCues() (refusals error) {
	p.cues = slices.DeleteFunc(p.cues, func(e scene.Event) bool {
		fires, over := p.time.fires(e.Cue)
		if !fires {
			return over
		}
		_, err := p.stage(p.time.fired(e))
		if err == nil || !e.Cue.Repeats() {
			refusals = errors.Join(refusals, err)
		} else if p.Warn != nil {
			p.Warn("an event that repeats has stopped: " + err.Error())
		}
		return over || err != nil
	})
	return refusals
}

// keepRepeating is for a beat that is set back, as by a MIDI Start. A cue that had begun to repeat goes on, in step with its old firings.
func (p *Player) keepRepeating(was, now float64) {
	for i, e := range p.cues {
		if cue := *e.Cue; cue.Repeats() && cue.Time.Unit == scene.Beats && cue.Time.Count <= was && cue.Time.Count > now+1 {
			cycle := cmp.Or(cue.Every.Count, 1)
			if cue.Turn != nil {
				cycle *= cue.Turn[1]
			}
			cue.Time.Count -= math.Ceil((cue.Time.Count-now)/cycle) * cycle
			p.cues[i].Cue = &cue
		}
	}
}

func (t *timeline) fired(e scene.Event) scene.Event {
	now := t.clock
	now.follow(t.shown(), t.step)
	return e.Fired(t.step, now.stride())
}

// firstFiring foresees the step at which a cue first fires or, if a signal decides that, starts to listen.
func (t *timeline) firstFiring(c *scene.Cue) int64 {
	at := c.Time
	if c.Turn != nil {
		at.Count += float64((c.Turn[0] - 1) * c.Every.Count)
	}
	return t.clock.stepOf(at, t.step)
}
