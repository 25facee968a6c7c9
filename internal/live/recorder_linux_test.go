package live

import (
	"os"
	"strings"
	"testing"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// flakyNVENC is an ffmpeg whose NVENC passes its trial once there is a file named go, and then fails in a film. A film holds its encoder's name.
const flakyNVENC = `#!/bin/sh
for last; do :; done
case "$*" in
-encoders) echo ' libx264 h264_nvenc ' ;;
*"-f null -") until [ -e go ] || [ ! -e ffmpeg ]; do sleep 0.02; done ;;
*"-c:v copy"*) cat "$(echo "$*" | sed 's/.* -i file:\([^ ]*\) .*/\1/')" >"${last#file:}" ;;
*h264_nvenc*) head -c 300000 >/dev/null; echo nvenc >"${last#file:}"; echo "No more sessions" >&2; exit 1 ;;
*) cat >/dev/null; echo x264 >"${last#file:}" ;;
esac
`

func TestShowNeverWaitsForHardwareAndOutlivesIt(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("PATH", dir+":"+os.Getenv("PATH"))
	testkit.OK(t, os.WriteFile("ffmpeg", []byte(flakyNVENC), 0o777))
	d, trial := gputest.Device(t), video.Try(video.Fastest)
	s, _ := openWith(t, d, testkit.Script(t, bare), 1, Options{Film: video.Spec{Trial: trial}})
	d.OnCompile = func(stages []device.Stage) { t.Errorf("a film compiles %s", stages[len(stages)-1].File) }
	said := listen(s)
	press := func() { s.frame([]window.Event{keyR}) }

	press()
	early := s.recorder.film.Spec
	press()
	testkit.OK(t, os.WriteFile("go", nil, 0o666))
	testkit.OK(t, trial.Wait())

	press()
	failing := s.recorder.film
	if early.OnGPU() != "" || failing.Spec.OnGPU() != "nvenc" {
		t.Fatalf("the film during the trial is by %q, and the one after it by %q", early.OnGPU(), failing.Spec.OnGPU())
	}
	for s.recorder.film == failing {
		s.frame(nil)
	}
	if s.frame(nil); s.recorder.film == nil {
		t.Fatalf("the recording has stopped: %s", said())
	}
	rest := s.recorder.film.Spec.Path
	press()

	text := said()
	for _, want := range []string{"while writing " + failing.Spec.Path, "No more sessions", "goes on in software, in " + rest, "saved " + rest} {
		if !strings.Contains(text, want) {
			t.Errorf("it has not said %q, but: %s", want, text)
		}
	}
	for name, want := range map[string]string{early.Path: "x264\n", failing.Spec.Path: "nvenc\n", rest: "x264\n"} {
		if got, _ := os.ReadFile(name); string(got) != want {
			t.Errorf("%s has %q, not %q", name, got, want)
		}
	}
	if !s.notices.lost {
		t.Error("the show would end as if nothing were lost")
	}
	s.notices.lost = false
}
