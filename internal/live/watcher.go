package live

import (
	"fmt"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/fsnotify/fsnotify"

	"github.com/throng/throng/internal/runner"
)

// quietTime is how long a file must rest before it is read. An editor may write it in several goes.
const quietTime = 150 * time.Millisecond

// watcher reads the scene's file again when it, or a file that it names, is saved. It does that
// on a goroutine of its own, so a large image does not hold up the show. A nil watcher does nothing.
type watcher struct {
	Options
	folders *fsnotify.Watcher
	watched atomic.Pointer[[]string]
	latest  chan reloaded
}

// reloaded is the show in the file, or why it cannot be played.
type reloaded struct {
	show *runner.Show
	err  error
}

// watch starts to follow the scene's file, if there is one, and those that it names.
func watch(o Options, named []string) *watcher {
	if o.Watch == "" || o.Watch == o.Take {
		return nil
	}
	w := &watcher{Options: o, latest: make(chan reloaded, 1)}
	var err error
	if w.folders, err = fsnotify.NewWatcher(); err == nil {
		if err = w.follow(named); err != nil {
			w.close()
		}
	}
	if err != nil {
		o.Say(fmt.Sprintf("%s will not reload when it is saved: %v", o.Watch, err))
		return nil
	}
	go w.listen()
	return w
}

// follow watches the files' folders, since editors save by replacing a file. Only the scene's own folder must exist.
func (w *watcher) follow(named []string) (err error) {
	var watched []string
	for _, path := range append(named, w.Watch) {
		watched = append(watched, filepath.Clean(path))
		err = w.folders.Add(filepath.Dir(path))
	}
	w.watched.Store(&watched)
	return err
}

func (w *watcher) listen() {
	var rested <-chan time.Time
	for {
		select {
		case e, open := <-w.folders.Events:
			if !open {
				return
			}
			if slices.Contains(*w.watched.Load(), filepath.Clean(e.Name)) && e.Has(fsnotify.Write|fsnotify.Create) {
				rested = time.After(quietTime)
			}
		case _, open := <-w.folders.Errors:
			if !open {
				return
			}
			rested = time.After(quietTime) // a change may have been missed
		case <-rested:
			w.reload()
		}
	}
}

func (w *watcher) reload() {
	show, err := w.Reload()
	w.poll() // drops an older one that the show has not taken
	w.latest <- reloaded{show, err}
}

// poll returns the latest reading of the file, if there is a new one.
func (w *watcher) poll() (reloaded, bool) {
	if w != nil {
		select {
		case r := <-w.latest:
			return r, true
		default:
		}
	}
	return reloaded{}, false
}

func (w *watcher) close() {
	if w != nil {
		_ = w.folders.Close()
	}
}
