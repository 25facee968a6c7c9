package live

import (
	"fmt"
	"slices"

	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/runner"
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
	serial  int // tells it from the other trials, or is zero if it has never been one
	name    string
	at      int // its place among the presets
	script  *scene.Script
	strokes []*scene.Paint
	// rescaled is its scale, or zero for the one that the show was started with.
	rescaled float64
	// edited means that it was left other than it was found, so the user has work in it.
	edited bool
}

// trials are the scenes that have been on show. A new one goes in after the one that it came from, and drops none of those ahead.
type trials struct {
	list      []trial
	now       int
	added     int // so far
	mutations int // so far, to name them by
}

// leave notes what has become of the trial on show.
func (t *trials) leave(as trial) {
	was := &t.list[t.now]
	as.serial, as.name, as.at = was.serial, was.name, was.at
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
	t.now, t.added = t.now+1, t.added+1
	next.serial = t.added
	t.list = slices.Insert(t.list, t.now, next)
}

// onShow returns the present moment as a trial.
func (p *playlist) onShow() trial {
	return trial{name: p.name, at: p.at, script: p.run.Ahead(), strokes: slices.Clip(p.run.Strokes()), rescaled: p.rescaled}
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
	if p.visit(t.list[t.now+by], trialSeconds) {
		p.notices.show(fmt.Sprintf("%s · %d of %d", p.name, t.now+1, len(t.list)))
	}
}

// visit morphs to a trial, with its own paint, at the show's scale. One that is not among the trials joins them.
func (p *playlist) visit(to trial, seconds float64) bool {
	return p.suit(&to) && p.restore(to, seconds)
}

// restore is visit, but it is the show that takes the trial's scale.
func (p *playlist) restore(to trial, seconds float64) bool {
	if !p.change(to.name, to.script, seconds) {
		return false
	}
	p.at, p.rescaled = to.at, to.rescaled
	repaint(p.run, to.strokes)
	if i := slices.IndexFunc(p.trials.list, func(t trial) bool { return t.serial == to.serial }); i >= 0 {
		p.trials.now = i
	} else {
		p.trials.add(p.onShow())
	}
	return true
}

// repaint makes some strokes all the paint that there is.
func repaint(run *runner.Runner, strokes []*scene.Paint) {
	if now := run.Strokes(); len(now) <= len(strokes) && slices.Equal(now, strokes[:len(now)]) {
		strokes = strokes[len(now):]
	} else {
		run.Send(&scene.Paint{Pigment: scene.Clear})
	}
	for _, stroke := range strokes {
		run.Send(stroke)
	}
	run.Flush()
}

// trialOf makes a trial of a scene from a file. The strokes that it starts with are its paint.
func trialOf(name string, script *scene.Script) trial {
	t := trial{name: name, script: &scene.Script{Name: script.Name, Scene: script.Scene}}
	for _, e := range script.Events {
		switch stroke, paints := e.Action.(*scene.Paint); {
		case !paints || e.Step > 0 || e.Cue != nil:
			t.script.Events = append(t.script.Events, e)
		case stroke.Pigment == scene.Clear:
			t.strokes = nil
		default:
			t.strokes = append(t.strokes, stroke)
		}
	}
	return t
}
