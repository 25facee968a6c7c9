package live

import (
	"errors"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// watchedWindow calls a function at each poll.
type watchedWindow struct {
	fakeWindow
	poll func()
}

func (w *watchedWindow) Poll(wait time.Duration) []window.Event {
	time.Sleep(wait)
	w.poll()
	return nil
}

func framesOf(y4m string) []string {
	film, _ := os.ReadFile(y4m)
	return strings.Split(string(film), "FRAME\n")[1:]
}

func TestLostGPUEndsTheShowWithItsFiles(t *testing.T) {
	for name, source := range small {
		t.Chdir(t.TempDir())
		d, lose := gputest.Fragile(t)
		run, lost, said := gputest.Start(t, d, testkit.Script(t, source), 0), false, ""
		w := &watchedWindow{poll: func() {
			if lost {
				t.Fatalf("%s plays on without a GPU", name)
			}
			if lost = run.Step() >= 8 && len(framesOf("a.y4m")) > 0; lost {
				lose()
			}
		}}
		w.resize(d, 32, 18, 1)
		err := Play(t.Context(), w, run, Options{Steps: -1, Screen: scene.FullHD, Take: "a.toml", Film: video.Spec{Path: "a.y4m"}, Say: func(text string) { said += text + "\n" }})
		if !errors.Is(err, device.ErrLost) || !strings.Contains(said, "a.y4m") || !strings.Contains(said, "a.toml") {
			t.Fatalf("%s ends with %v, and says:\n%s", name, err, said)
		}

		// The device gives one picture before it is lost, and another after.
		if kinds := slices.Compact(framesOf("a.y4m")); len(kinds) != 1 {
			t.Errorf("the film of %s has %d different frames", name, len(kinds))
		}
		take, err := files.Open("a.toml")
		testkit.OK(t, err)
		if step, mark := take.Script.End(); step < 8 || mark == nil || mark.Hash != "" {
			t.Errorf("the take of %s ends at step %d, with %+v", name, step, mark)
		}
	}
}

func TestLostGPUFailsEveryRead(t *testing.T) {
	d, lose := gputest.Fragile(t)
	run := gputest.Start(t, d, testkit.Script(t, bare), 1)
	lose()
	_, stateErr := run.Sim().State()
	_, pictureErr := run.Picture(scene.Screen{Width: 8, Height: 8})
	for i, err := range []error{stateErr, pictureErr, d.Err()} {
		if !errors.Is(err, device.ErrLost) {
			t.Errorf("read %d gives %v", i, err)
		}
	}
}
