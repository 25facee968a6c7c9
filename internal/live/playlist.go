package live

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/throng/throng/internal/player"
	"github.com/throng/throng/internal/scene"
)

// morphSeconds is how long one preset takes to become the next.
const morphSeconds = 2.5

// playlist is where the next scene comes from: the presets, or the scene's file when it is saved.
type playlist struct {
	changed time.Time
	watcher *fsnotify.Watcher
	watched []string
	touched time.Time // when a watched file last changed, if it has not been read since
}

func (p *playlist) close() {
	if p.watcher != nil {
		_ = p.watcher.Close()
	}
}

// NextPreset morphs to a neighbour of the preset on show.
func (s *instrument) NextPreset(by int) {
	presets := scene.Presets()
	at := slices.IndexFunc(presets, func(p scene.PresetInfo) bool { return p.Name == s.Name })
	preset := presets[(max(at, -max(by, 0))+by+len(presets))%len(presets)]
	script, err := scene.Preset(preset.Name)
	if s.fail(err); err == nil {
		s.moveOn(preset.Name, script)
		s.Name = preset.Name // even if it was refused, so that the next press moves on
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
	if s.Cycle == 0 || s.clock.paused || s.now.Sub(s.playlist.changed) < s.Cycle {
		return
	}
	presets := scene.Presets()
	at := slices.IndexFunc(presets, func(p scene.PresetInfo) bool { return p.Name == s.Name })
	for by := 1; by <= len(presets); by++ {
		if script, err := scene.Preset(presets[(at+by)%len(presets)].Name); err == nil && script.Scene.Model == s.studio.Scene().Model {
			s.NextPreset(by)
			s.hud.message = ""
			return
		}
	}
}

// watch follows the scene's file and its images. It watches their folders, since editors save by replacing a file.
func (s *instrument) watch() {
	p := &s.playlist
	if s.Watch == "" {
		return
	}
	var err error
	if p.watcher == nil {
		p.watcher, err = fsnotify.NewWatcher()
	}
	p.watched = append(s.studio.Scene().Files(), s.Watch)
	for i := 0; i < len(p.watched) && err == nil; i++ {
		p.watched[i] = filepath.Clean(p.watched[i])
		if missing := p.watcher.Add(filepath.Dir(p.watched[i])); i == len(p.watched)-1 {
			err = missing
		}
	}
	if err != nil {
		s.Say(fmt.Sprintf("%s will not reload when it is saved: %v", s.Watch, err))
	}
}

func (s *instrument) reloadIfChanged() {
	p := &s.playlist
	for more := p.watcher != nil; more; {
		select {
		case e := <-p.watcher.Events:
			if slices.Contains(p.watched, filepath.Clean(e.Name)) && e.Has(fsnotify.Write|fsnotify.Create) {
				p.touched = s.now
			}
		case err := <-p.watcher.Errors:
			s.Say(fmt.Sprintf("a change to %s may have been missed: %v", s.Watch, err))
		default:
			more = false
		}
	}
	// An editor may write a file in several goes.
	if p.touched.IsZero() || s.now.Sub(p.touched) < 150*time.Millisecond || s.Watch == s.Take {
		return
	}
	p.touched = time.Time{}
	show, err := s.Reload()
	if err != nil {
		s.tell(news{text: err.Error(), isError: true})
		s.hud.until = s.now.AddDate(1, 0, 0) // it stays until the file is mended
		return
	}
	// The new timeline takes over from this step, and the view stays where the user has put it.
	next := player.SceneAt(show.Script, s.studio.Step())
	if now := s.studio.Scene(); now.Model == next.Model && next.View.Zoom == 1 {
		next.View.Zoom, next.View.Centre = now.View.Zoom, now.View.Centre
	}
	var later []scene.Event
	for _, e := range show.Script.Events {
		if _, paints := e.Action.(*scene.Paint); e.Step > s.studio.Step() || paints && e.Step == 0 {
			later = append(later, scene.Event{Step: max(e.Step-s.studio.Step(), 0), Action: e.Action})
		}
	}
	if s.morph(show.Script.Name, &scene.Script{Scene: next, Events: later}, s.stepsIn(0.25, next)) {
		s.tell(news{text: "reloaded " + s.Watch})
		s.watch()
	}
}
