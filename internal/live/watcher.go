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

// watcher notices when the scene's file is saved.
type watcher struct {
	files   *fsnotify.Watcher
	watched []string
	touched time.Time // when a watched file last changed, if it has not been read since
}

func (w *watcher) close() {
	if w.files != nil {
		_ = w.files.Close()
	}
}

// watch follows the scene's file and its images. It watches their folders, since editors save by replacing a file.
func (s *instrument) watch() {
	w := &s.watcher
	if s.Watch == "" {
		return
	}
	var err error
	if w.files == nil {
		w.files, err = fsnotify.NewWatcher()
	}
	w.watched = append(s.studio.Scene().Files(), s.Watch)
	for i := 0; i < len(w.watched) && err == nil; i++ {
		w.watched[i] = filepath.Clean(w.watched[i])
		if missing := w.files.Add(filepath.Dir(w.watched[i])); i == len(w.watched)-1 {
			err = missing
		}
	}
	if err != nil {
		s.Say(fmt.Sprintf("%s will not reload when it is saved: %v", s.Watch, err))
	}
}

func (s *instrument) reloadIfChanged() {
	w := &s.watcher
	for more := w.files != nil; more; {
		select {
		case e := <-w.files.Events:
			if slices.Contains(w.watched, filepath.Clean(e.Name)) && e.Has(fsnotify.Write|fsnotify.Create) {
				w.touched = s.now
			}
		case err := <-w.files.Errors:
			s.Say(fmt.Sprintf("a change to %s may have been missed: %v", s.Watch, err))
		default:
			more = false
		}
	}
	// An editor may write a file in several goes.
	if w.touched.IsZero() || s.now.Sub(w.touched) < 150*time.Millisecond || s.Watch == s.Take {
		return
	}
	w.touched = time.Time{}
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
		s.playlist = newPlaylist(s.Name, s.now)
		s.tell(news{text: "reloaded " + s.Watch})
		s.watch()
	}
}
