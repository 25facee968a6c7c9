package live

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
	"github.com/throng/throng/internal/testkit/stagetest"
)

func readScene(path string) (*runner.Show, error) {
	source, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	return prepare(source, 1, scene.FullHD)
}

func TestFolderIsThePlaylist(t *testing.T) {
	t.Chdir(t.TempDir())
	var warned string
	read := func() ([]*runner.Show, error) {
		return ReadFolder(".", readScene, func(text string) { warned += text })
	}
	write := func(name, text string) { testkit.OK(t, os.WriteFile(name, []byte(text), 0o666)) }
	write("notes.txt", bare)
	write(".hidden.toml", bare)
	_, err := read()
	testkit.Refused(t, err, "has no .toml scenes")
	write("act 3.toml", bare+"\nsped = 1")
	_, err = read()
	testkit.Refused(t, err, "no scene in . can be played")

	write("act 10.toml", small["boids"])
	write("Act 2.toml", bare+"\n[events]\na = { step = 0, paint = 'wall', from = [9, 9], to = [9, 9] }")
	write("act 1.toml", bare)
	shows, err := read()
	if testkit.OK(t, err); !strings.Contains(warned, `act 3.toml:5: unknown key "sped"`) {
		t.Errorf("it has warned %q", warned)
	}
	l, _ := openWith(t, gputest.Device(t), shows[0].Script, 1, Options{Folder: shows, Reload: readScene})
	for _, c := range []struct {
		key, name string
		strokes   int
	}{{"right", "Act 2", 1}, {"left", "act 1", 0}, {"left", "act 10", 0}, {"left", "Act 2", 1}} {
		if l.press(c.key); l.playlist.name != c.name || len(l.run.Strokes()) != c.strokes {
			t.Errorf("%s led to %s with %d strokes, not to %s", c.key, l.playlist.name, len(l.run.Strokes()), c.name)
		}
	}
	l.playlist.every, l.clock.paused = time.Hour, false
	if l.playlist.cycle(time.Now().Add(2 * time.Hour)); l.playlist.name != "act 10" {
		t.Errorf("it has cycled to %s", l.playlist.name)
	}

	// A file that is saved while it is not on show waits for its turn.
	l.clock.paused = true
	said := listen(l)
	write("act 1.toml", bare+"\nspeed = 3")
	stagetest.Await(t, "the reload", func() bool {
		l.frame(nil)
		return strings.Contains(said(), "reloaded")
	})
	before := l.playlist.name
	if l.press("right"); before != "act 10" || l.run.Settled().Species[0].Slime.Speed.Base != 3 {
		t.Errorf("it went from %s to\n%s", before, l.describe())
	}
	l.mustReplay(t)
}

func TestReloadKeepsCuesAndCanBeUndone(t *testing.T) {
	l, _ := open(t, gputest.Device(t), bare, 1)
	before := l.describe()
	show, err := prepare(&files.Source{Script: testkit.Script(t, bare+"\nspeed = 3\n[events]\n"+
		"past = { time = '0.1s', set = 'trail.keep', to = 0.5 }\nbeat = { every = '1b', set = 'look.bloom', to = 1 }\nlate = { time = '9s', restart = true }")}, 1, scene.FullHD)
	l.playlist.reload(reloaded{show, err})
	if ahead := l.run.Ahead(); len(ahead.Events) != 2 || ahead.Events[0].Cue == nil || ahead.Events[1].Cue == nil || ahead.Scene.Trail.Keep != 0.5 {
		t.Errorf("still to come are %+v", ahead.Events)
	}
	if l.press("ctrl+z"); l.describe() != before {
		t.Errorf("undo led to\n%s", l.describe())
	}
}
