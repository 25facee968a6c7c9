package live

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/scene"
)

const (
	// maxTrials bounds what a show remembers.
	maxTrials = 200
	// trialSeconds is the length of a morph among them. It is short, since they are flicked through.
	trialSeconds = 1
)

// trial is a scene that has been on show, as the show left it.
type trial struct {
	name    string
	at      int // its place among the presets
	script  *scene.Script
	strokes []*scene.Paint
	// edited means that it was left other than it was found, so the user has work in it.
	edited bool
}

// trials are the scenes that have been on show. A new one goes in after the one that it came from, and drops none of those ahead.
type trials struct {
	list      []trial
	now       int
	mutations int // so far, to name them by
}

// leave notes what has become of the trial on show.
func (t *trials) leave(as trial) {
	was := &t.list[t.now]
	as.name, as.at = was.name, was.at
	as.edited = was.edited || !slices.Equal(as.strokes, was.strokes) || as.script.Scene.TOML() != was.script.Scene.TOML()
	*was = as
}

// add moves on to a new trial. To make room, it forgets the earliest that the user has not edited, if there is one, and never the first.
func (t *trials) add(next trial) {
	if len(t.list) == maxTrials {
		forgotten := 1 + max(0, slices.IndexFunc(t.list[1:], func(old trial) bool { return !old.edited }))
		if t.list = slices.Delete(t.list, forgotten, forgotten+1); forgotten <= t.now {
			t.now--
		}
	}
	t.now++
	t.list = slices.Insert(t.list, t.now, next)
}

// onShow returns the present moment as a trial.
func (p *playlist) onShow() trial {
	return trial{name: p.name, at: p.at, script: p.run.Ahead(), strokes: slices.Clip(p.run.Strokes())}
}

// mutate morphs to a mutation of what is on show. The paint stays, and the timeline goes on.
func (p *playlist) mutate(strength float64) {
	to := p.run.Ahead()
	to.Scene = scene.Mutation{Dice: controls.FreshSeed(), Strength: strength}.Of(to.Scene)
	p.trials.mutations++
	p.morph(fmt.Sprint("mutation ", p.trials.mutations), to, trialSeconds)
}

// retrace morphs back or forward to another trial, with its own paint.
func (p *playlist) retrace(by int) {
	t := &p.trials
	if t.now+by < 0 || t.now+by >= len(t.list) {
		p.notices.show("nothing more was tried that way; M makes a mutation")
		return
	}
	to := t.list[t.now+by]
	if !p.change(to.name, to.script, trialSeconds) {
		return
	}
	t.now, p.at = t.now+by, to.at
	if !slices.Equal(p.run.Strokes(), to.strokes) {
		p.run.Send(&scene.Paint{Pigment: scene.Clear})
		p.paint(to.strokes)
	}
	p.notices.show(fmt.Sprintf("%s · %d of %d", to.name, t.now+1, len(t.list)))
}
