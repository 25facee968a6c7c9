package live

import (
	"fmt"
	"slices"
	"time"

	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/player"
)

// morphSeconds is how long one preset takes to become the next.
const morphSeconds = 2.5

// playlist moves the show from scene to scene. The arrows go round a ring of the presets and,
// after them, the user's own scene if the show began with one.
type playlist struct {
	run     *runner.Runner
	notices *notices
	clock   *clock
	screen  scene.Screen
	scale   float64
	every   time.Duration // how often to move on unattended, or zero

	presets []scene.PresetInfo
	name    string // of the scene on show
	at      int    // a random scene keeps the place of the one before it
	changed time.Time
	trials  trials
	// onLeave is told of each scene that the show has left, as it was left.
	onLeave func(trial)

	// The user's scene, and the paint on it, as they were when the show last moved on from them.
	ownName string
	own     *scene.Scene
	strokes []*scene.Paint
}

func newPlaylist(run *runner.Runner, n *notices, c *clock, o Options) *playlist {
	p := &playlist{run: run, notices: n, clock: c, screen: o.Screen, scale: o.Scale, every: o.Cycle, presets: scene.Presets(), changed: time.Now()}
	p.startAt(o.Name)
	p.trials.now = -1
	p.trials.add(p.onShow())
	return p
}

func (p *playlist) startAt(name string) {
	p.name, p.at = name, slices.IndexFunc(p.presets, func(preset scene.PresetInfo) bool { return preset.Name == name })
	if p.at < 0 {
		p.at, p.ownName = len(p.presets), name
	}
}

// next morphs to a neighbour of the scene on show. If that one is refused, the next press moves past it.
func (p *playlist) next(by int) {
	places := len(p.presets)
	if p.ownName != "" {
		places++
	}
	if p.at = ((p.at+by)%places + places) % places; p.at == len(p.presets) {
		p.goBack()
	} else if script, err := scene.Preset(p.presets[p.at].Name); err != nil {
		p.notices.warn(err.Error())
	} else {
		p.moveOn(script.Name, script)
	}
}

// goBack morphs to the user's scene, and paints it again if its paint went on the way.
func (p *playlist) goBack() {
	if p.name != p.ownName && p.morph(p.ownName, &scene.Script{Scene: p.own}, morphSeconds) && len(p.run.Strokes()) == 0 {
		repaint(p.run, p.strokes)
	}
}

func (p *playlist) random() {
	seed := controls.FreshSeed()
	p.moveOn(fmt.Sprint("random ", seed), &scene.Script{Scene: scene.Random(p.run.Scene().Model, seed)})
}

// moveOn morphs to a scene of throng's own, at the scale that the show was started with.
func (p *playlist) moveOn(name string, to *scene.Script) {
	if to.Scene.Fit(p.screen); p.scale != 0 && to.Scene.CanScale() {
		if err := to.Scale(p.scale); err != nil {
			p.notices.warn(name + ": " + err.Error())
			return
		}
	}
	p.morph(name, to, morphSeconds)
}

// morph is change, to a scene that is new to the trials.
func (p *playlist) morph(name string, to *scene.Script, seconds float64) bool {
	taken := p.change(name, to, seconds)
	if taken {
		p.trials.add(p.onShow())
	}
	return taken
}

// change moves to a script's scene and takes up its timeline, and remembers what it leaves. It reports whether the scene was taken.
func (p *playlist) change(name string, to *scene.Script, seconds float64) bool {
	left := p.onShow()
	if p.trials.leave(left); p.name == p.ownName {
		p.own, p.strokes = left.script.Scene, left.strokes
	}
	p.changed = time.Now()
	if err := p.run.Apply(&scene.Morph{Scene: to.Scene, Over: p.clock.stepsIn(seconds, p.run.Scene(), to.Scene)}); err != nil {
		p.notices.warn(err.Error())
		return false
	}
	p.onLeave(p.trials.list[p.trials.now])
	p.name = name
	p.notices.show(name)
	if err := p.run.ReplaceTimeline(to); err != nil {
		p.notices.warn(err.Error())
	}
	return true
}

// cycle moves on unattended. It keeps to the model on show, since moving to another restarts the run, with no morph.
func (p *playlist) cycle(now time.Time) {
	if p.every == 0 || p.clock.paused || now.Sub(p.changed) < p.every {
		return
	}
	for by := range len(p.presets) + 1 {
		at := (p.at + 1 + by) % (len(p.presets) + 1)
		if at == len(p.presets) {
			continue
		}
		if script, err := scene.Preset(p.presets[at].Name); err == nil && script.Scene.Model == p.run.Scene().Model {
			p.next(at - p.at)
			p.notices.clear()
			return
		}
	}
}

// reload moves to the user's file as it was just saved. Its timeline takes over from this step, and the view stays where the user has put it.
func (p *playlist) reload(r reloaded) {
	if r.err == nil {
		r.err = r.show.Fits(p.run.Device)
	}
	if r.err != nil {
		p.notices.warn(r.err.Error())
		p.notices.hold() // until the file is mended
		return
	}
	script, step := r.show.Script, p.run.Step()
	next := player.SceneAt(script, step)
	if now := p.run.Scene(); now.Model == next.Model && next.View.Zoom == 1 {
		next.View.Zoom, next.View.Centre = now.View.Zoom, now.View.Centre
	}
	var later []scene.Event
	for _, e := range script.Events {
		if _, paints := e.Action.(*scene.Paint); e.Step > step || (paints && e.Step == 0) {
			later = append(later, scene.Event{Step: max(e.Step-step, 0), Action: e.Action, Line: e.Line})
		}
	}
	if p.morph(script.Name, &scene.Script{Name: script.Name, Scene: next, Events: later}, 0.25) {
		p.startAt(script.Name)
		p.trials.list[p.trials.now].at = p.at
		p.notices.tell("reloaded " + r.show.Path)
	}
}
