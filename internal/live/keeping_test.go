package live

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// listen returns a function that gives all that a show has said, once its files are written.
func listen(l *loop) (said func() string) {
	var lines []string
	l.notices.say = func(line string) { lines = append(lines, line) }
	return func() string {
		l.notices.background.Wait()
		l.notices.receive()
		return strings.Join(lines, "\n")
	}
}

var keyR = window.Event{Kind: window.Typed, Key: "r"}

func TestSavedIsSaidOnlyOfAFilmThatExists(t *testing.T) {
	t.Chdir(t.TempDir())
	s, _ := open(t, gputest.Device(t), bare, 1)
	said := listen(s)
	s.frame([]window.Event{keyR, keyR})
	if text, left := said(), glob(t, "*"); strings.Contains(text, "saved") || !strings.Contains(text, "no film") || len(left) > 0 {
		t.Errorf("it has said %q, and left %v", text, left)
	}
	for range 4 {
		s.frame([]window.Event{keyR})
	}
	if text, films := said(), glob(t, "*.mp4"); len(films) != 2 || !strings.Contains(text, "saved "+films[0]) || !strings.Contains(text, "saved "+films[1]) {
		t.Errorf("it has said %q, and left %v", text, films)
	}
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	testkit.OK(t, err)
	return names
}

func TestRRecordsWithoutFFmpeg(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("PATH", "")
	s, _ := open(t, gputest.Device(t), bare, 1)
	said := listen(s)
	s.frame([]window.Event{keyR})
	s.frame([]window.Event{keyR})
	if text, films := said(), glob(t, "*.y4m"); len(films) != 1 || !strings.Contains(text, "since ffmpeg is not on the PATH") || !strings.Contains(text, "saved "+films[0]) {
		t.Errorf("it has said %q, and left %v", text, films)
	}
}

func TestShowGoesOnAfterAnEventIsRefused(t *testing.T) {
	// Nothing is wrong with the restart until the user has painted over the whole world.
	s, _ := open(t, gputest.Device(t), bare+"\n[events]\nagain = { step = 22, restart = true }", 1)
	said := listen(s)
	s.run.Send(&scene.Paint{Pigment: "wall", Stroke: scene.Stroke{From: []float64{80, 45}, To: []float64{80, 45}, Radius: 200}})
	for range 5 {
		s.stepAndDraw()
	}
	if text := said(); s.quit || s.run.Step() != 25 || !strings.Contains(text, "test.toml:6: at step 22:") || !s.notices.current.isError {
		t.Errorf("it is at step %d, and has said %q", s.run.Step(), text)
	}
}

func TestReloadOfMoreThanTheDeviceHoldsIsRefused(t *testing.T) {
	d := gputest.Device(t)
	s, _ := open(t, d, bare, 1)
	said := listen(s)
	d.Limits.Texels = 1 << 16
	show, err := runner.Prepare(gputest.Show(testkit.Script(t, bare+"\nspeed = 3\n[events]\nmore = { step = 999, set = 'species.agents', to = 70000 }")).Source, runner.Changes{}, scene.FullHD)
	s.playlist.reload(reloaded{show: show, err: err})
	if text := said(); !strings.Contains(text, "test.toml:7: 70,000 agents need") || s.run.Settled().Species[0].Slime.Speed.Base == 3 {
		t.Errorf("it has said %q", text)
	}
}

func TestShowThatCannotStartSparesTheEarlierTake(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.OK(t, os.WriteFile("take.toml", []byte("earlier"), 0o666))
	d, w := gputest.Device(t), new(fakeWindow)
	w.resize(d, 32, 18, 1)
	_, err := start(w, gputest.Start(t, d, testkit.Script(t, bare), 0), Options{
		Screen: scene.FullHD, Say: func(string) {}, Take: "take.toml", Film: video.Spec{Path: "nowhere/a.y4m", Force: true},
	})
	testkit.Refused(t, err, "there is no folder nowhere")
	if text, _ := os.ReadFile("take.toml"); string(text) != "earlier" {
		t.Errorf("the take is now %q", text)
	}
}
