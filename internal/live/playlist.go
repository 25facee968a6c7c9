package live

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// morphSeconds is how long one preset takes to become the next.
const morphSeconds = 2.5

// playlist moves the show from scene to scene. The arrows go round a ring of the presets and,
// after them, the user's own scene if the show began with one. A folder of scenes takes the place of both.
type playlist struct {
	run     *runner.Runner
	notices *notices
	clock   *clock
	screen  scene.Screen
	scale   float64
	every   time.Duration // how often to move on unattended, or zero
	// rescaled is the scale that has taken the place of the one that the show was started with, or zero.
	rescaled float64

	presets []scene.PresetInfo
	folder  []trial
	name    string // of the scene on show
	at      int    // a random scene keeps the place of the one before it
	changed time.Time
	trials  trials
	// onLeave is told of each scene that the show has left, as it was left.
	onLeave func(trial)

	// The user's scene, and the paint on it, as they were when the show last moved on from them.
	ownName string
	own     trial
}

func newPlaylist(run *runner.Runner, n *notices, c *clock, o Options) *playlist {
	p := &playlist{run: run, notices: n, clock: c, screen: o.Screen, scale: o.Scale, every: o.Cycle, presets: scene.Presets(), changed: time.Now()}
	for i, show := range o.Folder {
		p.folder = append(p.folder, folderTrial(i, show))
	}
	if p.folder != nil {
		p.name = p.folder[0].name
	} else {
		p.startAt(o.Name)
	}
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

// items lists the ring.
func (p *playlist) items() (items []panel.Item) {
	for _, own := range p.folder {
		items = append(items, panel.Item{Name: own.name, Help: own.script.Name})
	}
	if items != nil {
		return items
	}
	for _, preset := range p.presets {
		items = append(items, panel.Item{Name: preset.Name, Help: preset.Summary})
	}
	if p.ownName != "" {
		items = append(items, panel.Item{Name: filepath.Base(p.ownName), Help: "Your own scene, as you left it."})
	}
	return items
}

// next morphs to a neighbour of the scene on show. If that one is refused, the next press moves past it.
func (p *playlist) next(by int) {
	places := len(p.items())
	p.choose(((p.at+by)%places + places) % places)
}

// choose morphs to a place in the ring.
func (p *playlist) choose(place int) {
	if p.folder != nil {
		p.visit(p.folder[place], morphSeconds)
		p.at = place
	} else if p.at = place; p.at == len(p.presets) {
		p.goBack()
	} else if script, err := scene.Preset(p.presets[p.at].Name); err != nil {
		p.notices.warn(err.Error())
	} else {
		p.moveOn(script.Name, script)
	}
}

// goBack morphs to the user's scene, and paints it again if its paint went on the way.
func (p *playlist) goBack() {
	if own := p.own; p.name != p.ownName && p.suit(&own) && p.morph(p.ownName, &scene.Script{Scene: own.script.Scene}, morphSeconds) && len(p.run.Strokes()) == 0 {
		repaint(p.run, own.strokes)
	}
}

func (p *playlist) random() {
	seed := controls.FreshSeed()
	p.moveOn(fmt.Sprint("random ", seed), &scene.Script{Scene: scene.Random(p.run.Scene().Model, seed)})
}

// moveOn morphs to a scene of throng's own, at the show's scale.
func (p *playlist) moveOn(name string, to *scene.Script) {
	if to.Scene.Fit(p.screen); cmp.Or(p.rescaled, p.scale) != 0 && to.Scene.CanScale() {
		if err := to.Scale(p.scaleOf(p.rescaled)); err != nil {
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
		p.own = left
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

// cycle moves on unattended. Among the presets it keeps to the model on show, since moving to another restarts the run, with no morph.
// It neither enters nor leaves the lessons, which are a few cells wide.
func (p *playlist) cycle(now time.Time) {
	if p.every == 0 || p.clock.paused || now.Sub(p.changed) < p.every {
		return
	}
	if p.folder != nil {
		p.next(1)
		p.notices.clear()
		return
	}
	for by := range len(p.presets) + 1 {
		at := (p.at + 1 + by) % (len(p.presets) + 1)
		if at == len(p.presets) {
			continue
		}
		if script, err := scene.Preset(p.presets[at].Name); err == nil && script.Scene.Model == p.run.Scene().Model && isLesson(script.Name) == isLesson(p.name) {
			p.choose(at)
			p.notices.clear()
			return
		}
	}
}

func isLesson(name string) bool { return name == "ink" || strings.HasPrefix(name, "ink-") }
