package live

import (
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
)

// reloadSeconds is the length of the morph to a file that was just saved.
const reloadSeconds = 0.25

// reload moves to the user's file as it was just saved. Its timeline takes over from this step, and the view stays where the user has put it.
func (p *playlist) reload(r reloaded) {
	if !p.accepts(r) {
		return
	}
	script := r.show.Script
	next := p.sceneNow(script)
	p.keepView(next)
	to := trial{name: script.Name, script: &scene.Script{Name: script.Name, Scene: next, Events: p.stillToCome(script.Events)}}
	if p.suit(&to) && p.morph(to.name, to.script, reloadSeconds) {
		p.startAt(script.Name)
		p.trials.list[p.trials.now].at = p.at
		p.notices.tell("reloaded " + r.show.Path)
	}
}

// reloadInFolder renews one of a folder's scenes. If that is on show, it starts its timeline again.
func (p *playlist) reloadInFolder(place int, r reloaded) {
	if !p.accepts(r) {
		return
	}
	p.folder[place] = folderTrial(place, r.show)
	if to := p.folder[place]; p.at == place && p.name == to.name {
		to.script = &scene.Script{Name: to.script.Name, Scene: to.script.Scene.Clone(), Events: to.script.Events}
		if p.keepView(to.script.Scene); !p.visit(to, reloadSeconds) {
			return
		}
	}
	p.notices.tell("reloaded " + r.show.Path)
}

func (p *playlist) accepts(r reloaded) bool {
	if r.err == nil {
		r.err = r.show.Fits(p.run.Device)
	}
	if r.err != nil {
		p.notices.warn(r.err.Error())
		p.notices.hold() // until the file is mended
	}
	return r.err == nil
}

func (p *playlist) keepView(next *scene.Scene) {
	if now := p.run.Settled(); now.Model == next.Model && next.View.Zoom == 1 {
		next.View.Zoom, next.View.Centre = now.View.Zoom, now.View.Centre
	}
}

// sceneNow returns what a script's events so far have made of its scene. The show's own clock judges its cues, since music can move that.
func (p *playlist) sceneNow(script *scene.Script) *scene.Scene {
	past, step := &scene.Script{Scene: script.Scene}, p.run.Step()
	for _, e := range script.Events {
		switch {
		case e.Cue == nil && e.Step <= p.run.Step():
			past.Events = append(past.Events, e)
		case e.Cue != nil && e.Cue.First != nil && p.run.Moment().Reached(e.Cue.Time):
			past.Events, step = append(past.Events, e), max(step, e.Cue.First.End())
		}
	}
	return player.SceneAt(past, step)
}

// stillToCome returns the opening paint, and the events that have yet to fire or that repeat, with their times counted from now.
func (p *playlist) stillToCome(events []scene.Event) (later []scene.Event) {
	step, back := p.run.Step(), p.run.Moment()
	for unit := range back {
		back[unit] *= -1
	}
	for _, e := range events {
		_, paints := e.Action.(*scene.Paint)
		comes := e.Step > step || paints && e.Step == 0
		if cue := e.Cue; cue != nil {
			comes = cue.Repeats() || cue.First == nil || !p.run.Moment().Reached(cue.Time)
		}
		if comes && !e.IsHeard() {
			e = e.Later(back)
			e.Step = max(e.Step, 0)
			later = append(later, e)
		}
	}
	return later
}
