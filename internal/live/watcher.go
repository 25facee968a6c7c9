package live

import (
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// quietTime is how often the files are looked at, and so how long one must rest before it is read. An editor may write it in several goes.
const quietTime = 150 * time.Millisecond

// watcher reads the scene's file again when it, or a file that it names, is saved. It does that
// on a goroutine of its own, so a large image does not hold up the show. A nil watcher does nothing.
// It asks after each file by its path, as reading does, so links, spellings and network drives make no difference.
type watcher struct {
	path   string
	read   func(path string) (*runner.Show, error)
	named  atomic.Pointer[[]string]
	latest chan reloaded
	closed chan struct{}

	// Only look may touch these.
	seen    []sighting
	stirred bool // a file has changed, and may change again
}

// sighting is a file as it last was. Its info is nil if it has never been there.
type sighting struct {
	path string
	info os.FileInfo
}

// reloaded is the show in the file, or why it cannot be played.
type reloaded struct {
	show *runner.Show
	err  error
}

// watch starts to follow the scene's file, if there is one, and those that it names.
func watch(o Options, named []string) *watcher {
	w := newWatcher(o, named)
	if w != nil {
		go w.listen()
	}
	return w
}

// newWatcher returns nil if there is no file, or if it is the take, which the show itself writes.
func newWatcher(o Options, named []string) *watcher {
	if o.Watch == "" || os.SameFile(stat(o.Watch), stat(o.Take)) {
		return nil
	}
	w := &watcher{path: o.Watch, read: o.Reload, latest: make(chan reloaded, 1), closed: make(chan struct{})}
	w.follow(named)
	w.look()
	return w
}

// stat returns nil for a file that is not there.
func stat(path string) os.FileInfo {
	info, _ := os.Stat(path)
	return info
}

// follow changes the files that are watched besides the scene's own.
func (w *watcher) follow(named []string) { w.named.Store(&named) }

func (w *watcher) listen() {
	for {
		select {
		case <-w.closed:
			return
		case <-time.After(quietTime):
			w.look()
		}
	}
}

// look reloads if a file changed before the last look, and none has since.
func (w *watcher) look() {
	var seen []sighting
	changed := false
	for _, path := range append([]string{w.path}, *w.named.Load()...) {
		now := sighting{path, stat(path)}
		if i := slices.IndexFunc(w.seen, func(s sighting) bool { return s.path == path }); i >= 0 {
			if before := w.seen[i]; now.info == nil {
				now = before // editors save by replacing a file
			} else if !alike(before.info, now.info) {
				changed = true
			}
		}
		seen = append(seen, now)
	}
	if w.stirred && !changed {
		w.reload()
	}
	w.seen, w.stirred = seen, changed
}

func alike(a, b os.FileInfo) bool {
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime())
}

func (w *watcher) reload() {
	show, err := w.read(w.path)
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
		close(w.closed)
	}
}

// watchAll watches the user's file or, at their places in the playlist, a folder's.
func watchAll(o Options, opening *scene.Script) (watchers []*watcher) {
	if o.Folder == nil {
		return []*watcher{watch(o, namedBy(opening))}
	}
	for _, show := range o.Folder {
		o.Watch = show.Path
		watchers = append(watchers, watch(o, namedBy(show.Script)))
	}
	return watchers
}

func namedBy(script *scene.Script) []string {
	return append(files.Named(script.Scene), script.Includes...)
}
