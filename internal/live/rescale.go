package live

import (
	"cmp"
	"math"
	"slices"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/scene"
)

// This file changes the scale of a show while it plays.

// A scene with fewer agents or cells than these is no longer itself, and its step is mostly what no scale saves.
const fewestAgents, fewestCells = 100, 10_000

// scaleOf returns a trial's scale, or the show's, as --scale has it.
func (p *playlist) scaleOf(rescaled float64) float64 { return cmp.Or(rescaled, p.scale, 1) }

// scaleFor returns a round scale at which a step does no more than a share of its work, or zero if there is none that is smaller.
func (p *playlist) scaleFor(work float64) float64 {
	s, now := p.run.Scene(), p.scaleOf(p.rescaled)
	if work >= 1 || !s.CanScale() {
		return 0
	}
	axes := float64(len(s.World.Size))
	scale := roundScale(now * math.Pow(work, 1/axes))
	if work = math.Pow(scale/now, axes); work*float64(s.Agents()) < fewestAgents || work*s.Extent() < fewestCells {
		return 0
	}
	if _, err := p.scaled(p.onShow(), scale); err != nil { // as when its timeline leads to a crowd
		return 0
	}
	return scale
}

// scaled returns a trial at another scale, with its timeline and its paint. One that cannot be scaled stays as it is.
func (p *playlist) scaled(t trial, rescaled float64) (trial, error) {
	factor := p.scaleOf(rescaled) / p.scaleOf(t.rescaled)
	if t.rescaled = rescaled; factor == 1 || !t.script.Scene.CanScale() {
		return t, nil
	}
	whole := (&scene.Script{Name: t.script.Name, Scene: t.script.Scene, Events: slices.Concat(files.Painting(t.strokes), t.script.Events)}).Clone()
	err := whole.Scale(factor)
	t.strokes = slices.Clone(t.strokes)
	for i := range t.strokes {
		t.strokes[i], _ = whole.Events[i].Action.(*scene.Paint)
	}
	t.script, whole.Events = whole, whole.Events[len(t.strokes):]
	return t, err
}

// suit brings a trial to the show's scale, and reports whether it could.
func (p *playlist) suit(t *trial) bool {
	var err error
	if *t, err = p.scaled(*t, p.rescaled); err != nil {
		p.notices.warn(t.name + ": " + err.Error())
	}
	return err == nil
}

// rescale takes the scene on show to another scale, which those that follow it then have too.
func (p *playlist) rescale(scale float64) bool {
	to, err := p.scaled(p.onShow(), scale)
	if err != nil {
		p.notices.warn(err.Error())
		return false
	}
	to.serial = p.trials.list[p.trials.now].serial
	return p.restore(to, 0)
}
