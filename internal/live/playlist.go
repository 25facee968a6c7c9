package live

import (
	"fmt"
	"slices"
	"time"

	"github.com/throng/throng/internal/scene"
)

// morphSeconds is how long one preset takes to become the next.
const morphSeconds = 2.5

// playlist is the ring that the arrows go round: the presets and, after them, the user's own scene if the show began with one.
type playlist struct {
	presets []scene.PresetInfo
	at      int // a random scene keeps the place of the one before it
	changed time.Time

	// The user's scene, and the paint on it, as they were when the show last moved on from them.
	ownName string
	own     *scene.Scene
	strokes []*scene.Paint
}

func newPlaylist(opening string, now time.Time) playlist {
	p := playlist{presets: scene.Presets(), changed: now}
	if p.at = slices.IndexFunc(p.presets, func(preset scene.PresetInfo) bool { return preset.Name == opening }); p.at < 0 {
		p.at, p.ownName = len(p.presets), opening
	}
	return p
}

// NextPreset morphs to a neighbour of the scene on show. If that one is refused, the next press moves past it.
func (s *instrument) NextPreset(by int) {
	p := &s.playlist
	places := len(p.presets)
	if p.ownName != "" {
		places++
	}
	if p.at = (p.at + by + places) % places; p.at == len(p.presets) {
		s.goBack()
	} else if script, err := scene.Preset(p.presets[p.at].Name); err != nil {
		s.fail(err)
	} else {
		s.moveOn(script.Name, script)
	}
}

// goBack morphs to the user's scene, and paints it again if its paint went on the way.
func (s *instrument) goBack() {
	p := &s.playlist
	if s.Name == p.ownName || !s.morph(p.ownName, &scene.Script{Scene: p.own}, s.stepsIn(morphSeconds, p.own)) || len(s.studio.Strokes()) > 0 {
		return
	}
	for _, stroke := range p.strokes {
		s.apply(stroke)
	}
}

func (s *instrument) invent(int) {
	seed := freshSeed()
	s.moveOn(fmt.Sprint("random ", seed), &scene.Script{Scene: scene.Random(s.studio.Scene().Model, seed)})
}

// moveOn morphs to a scene of throng's own, at the scale that the show was started with.
func (s *instrument) moveOn(name string, to *scene.Script) {
	if to.Scene.Fit(s.Screen); s.Scale != 0 && to.Scene.Model != scene.Crowd {
		if err := to.Scale(s.Scale); err != nil {
			s.tell(news{text: name + ": " + err.Error(), isError: true})
			return
		}
	}
	if p := &s.playlist; s.Name == p.ownName {
		p.own, p.strokes = s.studio.Settled(), s.studio.Strokes()
	}
	s.morph(name, to, s.stepsIn(morphSeconds, to.Scene))
}

func (s *instrument) morph(name string, to *scene.Script, over int64) bool {
	s.playlist.changed = s.now
	if !s.apply(&scene.Morph{Scene: to.Scene, Over: over}) {
		return false
	}
	s.Name = name
	s.hud.say(name, false)
	if err := s.studio.DropTimeline(to.Events); err != nil {
		s.tell(news{text: err.Error(), isError: true})
	}
	return true
}

// cycle moves on unattended. It keeps to the model on show, since only scenes of one model flow into one another.
func (s *instrument) cycle() {
	p := &s.playlist
	if s.Cycle == 0 || s.clock.paused || s.now.Sub(p.changed) < s.Cycle {
		return
	}
	for by := range len(p.presets) + 1 {
		at := (p.at + 1 + by) % (len(p.presets) + 1)
		if at == len(p.presets) {
			continue
		}
		if script, err := scene.Preset(p.presets[at].Name); err == nil && script.Scene.Model == s.studio.Scene().Model {
			s.NextPreset(at - p.at)
			s.hud.message = ""
			return
		}
	}
}
