package live

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

// onSlowGPU is a show that is playing at full HD, on a screen of 60 Hz.
type onSlowGPU struct {
	*loop
	gpu    *gputest.Slow
	window *fakeWindow
	said   func() string
}

func openSlow(t *testing.T, source string, gpu *gputest.Slow, o Options) onSlowGPU {
	t.Helper()
	d := gpu.Open(t)
	l, w := openWith(t, d, testkit.Script(t, source), 1, o)
	w.resize(d, 1920, 1080, 1)
	gpu.Drain()
	l.clock.paused, l.clock.last, gpu.Finishes = false, time.Now(), 0
	return onSlowGPU{l, gpu, w, listen(l)}
}

// playFor types some keys, plays, and returns the frames and the steps a second.
func (s onSlowGPU) playFor(seconds float64, keys ...string) (frames, steps float64) {
	const refresh = time.Second / 60
	began, shown, step := time.Now(), s.window.shown, s.run.Step()
	for _, key := range keys {
		s.handle(typed(key))
	}
	for time.Since(began).Seconds() < seconds {
		s.frame(nil)
		s.gpu.Drain()
		time.Sleep(refresh - time.Since(began)%refresh)
	}
	seconds = time.Since(began).Seconds()
	return float64(s.window.shown-shown) / seconds, float64(s.run.Step()-step) / seconds
}

func TestSlowDrawingLowersTheResolutionAndChangesNoRun(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		s := openSlow(t, small["boids"], &gputest.Slow{Pixel: 5}, Options{})
		if frames, _ := s.playFor(10); frames < 59 || s.gpu.Finishes > 0 {
			t.Errorf("a fast GPU has drawn %.0f frames a second, and was waited for %d times", frames, s.gpu.Finishes)
		}
		s.gpu.Pixel = 40
		before, _ := s.playFor(2)
		s.playFor(4)
		if frames, steps := s.playFor(20); before > 13 || frames < 29 || steps < 59 || s.resolution.small.Height != 540 {
			t.Errorf("%.0f frames a second became %.0f, of %d rows, with %.0f steps", before, frames, s.resolution.small.Height, steps)
		}
		if allocations := testing.AllocsPerRun(1, func() { s.playFor(longestWait.Seconds() + 1) }); allocations > 0 {
			t.Errorf("drawing fewer pixels, and timing that, allocates %g times", allocations)
		}
		for _, c := range []struct {
			key     string
			lowered bool
		}{{"space", false}, {"space", true}, {"p", false}, {"p", true}} {
			if s.playFor(8, c.key); s.resolution.shown > 0 != c.lowered {
				t.Errorf("after %s the level is %d", c.key, s.resolution.shown)
			}
		}
		if said := s.said(); strings.Count(said, "lower resolution") != 1 || strings.Contains(said, "--scale") || s.run.History.Len() > 0 {
			t.Errorf("it has said %q, and made %d events", said, s.run.History.Len())
		}
		s.gpu.Pixel = 5
		s.playFor(longestWait.Seconds() + 1)
		s.gpu.Finishes = 0
		if s.playFor(40); s.resolution.shown != 0 || s.gpu.Finishes > 0 {
			t.Errorf("with room again, the level is %d, and the GPU was waited for %d times", s.resolution.shown, s.gpu.Finishes)
		}
	})
}

func TestCheapStepsKeepThePaceBesideASlowPictureAndPanel(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openSlow(t, bare, &gputest.Slow{Pixel: 40}, Options{EveryPixel: true})
		s.window.showing = 100 * ms
		s.playFor(10)
		if frames, steps := s.playFor(10); frames > 6 || steps < 59 {
			t.Errorf("it does %.0f frames and %.0f steps a second", frames, steps)
		}
	})
}

func TestOfferedScaleKeepsUp(t *testing.T) {
	const flat = "model = 'physarum'\nworld.size = [640, 360]\n[[species]]\nagents = 50_000"
	for name, c := range map[string]struct {
		source string
		given  float64
		pixel  time.Duration
	}{
		"flat":                  {flat, 0, 2},
		"at a scale":            {flat, 0.5, 2},
		"with slow drawing too": {flat, 0, 400},
		"3D":                    {"model = 'physarum'\nworld.size = [64, 64, 64]\n[[species]]\nagents = 50_000", 0, 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := openSlow(t, c.source, &gputest.Slow{Move: 1, Pixel: c.pixel}, Options{Scale: c.given})
			began := time.Now()
			testkit.OK(t, s.run.Advance())
			s.gpu.Drain()
			s.gpu.Move = 50 * ms / time.Since(began) // for a step
			s.playFor(20)
			_, before := s.playFor(5)
			width, offer := s.run.Scene().World.Size[0], s.slow.offer
			if said := s.said(); offer == 0 || strings.Count(said, fmt.Sprint("press V for --scale ", offer, ",")) != 1 {
				t.Fatalf("%s: it has said %q", name, said)
			}
			s.playFor(0.1, "p") // which has the machine timed afresh
			s.playFor(20, "p", "v")
			if _, steps := s.playFor(10); before > 25 || steps < 59 || s.slow.offer != 0 {
				t.Errorf("%s: at a scale of %g, %.0f steps a second became %.0f", name, offer, before, steps)
			}
			if got, factor := s.run.Scene().World.Size[0], offer/s.playlist.scaleOf(0); got != math.Round(width*factor) || factor < 0.25 {
				t.Errorf("%s: at a scale of %g, a width of %g became %g", name, offer, width, got)
			}
		})
	}
}

func TestNoScaleIsOfferedWhereNoneWouldDo(t *testing.T) {
	const large = "model = 'physarum'\nworld.size = [640, 360]\n[[species]]\nagents = 5000\n"
	for source, want := range map[string]float64{
		large: 0.5, small["crowd"]: 0, small["strands"]: 0, bare: 0,
		large + "[events]\ngo = { step = 999, scene = 'room' }": 0,
	} {
		l, _ := openWith(t, new(gputest.Slow).Open(t), testkit.Script(t, source), 1, Options{})
		if got := l.playlist.scaleFor(0.3); got != want {
			t.Errorf("%g is offered for %s", got, source)
		}
		if l.press("v"); l.run.History.Len() > 0 {
			t.Errorf("with no offer made, V has changed %s", source)
		}
	}
}

func TestRescalingKeepsTheUsersWorkAndReplays(t *testing.T) {
	d, folder := gputest.Device(t), t.TempDir()
	d.Unwatched = true
	const source = bare + "\n[events]\nlater = { step = 9000, set = 'species.sensor_distance', to = 30 }"
	l, w := openWith(t, d, testkit.Script(t, source), 1, Options{Slots: folder})
	w.target.Close()
	w.target = nil // minimised, so that no morph precompiles
	l.undo.Send(&scene.Set{Key: "species.speed", To: toml.Number(3)})
	l.undo.Send(&scene.Paint{Pigment: "wall", Stroke: scene.Stroke{From: []float64{8, 8}, To: []float64{40, 8}, Radius: 4}})
	l.press("shift+f1")
	before := l.describe()
	isHalved := func(after string) {
		t.Helper()
		s, strokes := l.run.Settled(), l.run.Strokes()
		if s.World.Size[0] != 80 || s.Agents() != 750 || s.Species[0].Slime.Speed.Base != 1.5 || len(strokes) != 1 || strokes[0].To[0] != 20 || strokes[0].Radius != 2 {
			t.Errorf("after %s it has\n%s", after, l.describe())
		}
	}
	later := func() string { return slices.Collect(l.run.Pending())[0].Action.(*scene.Set).To.Source() }

	l.slow.offer = 0.5
	l.press("v")
	if isHalved("V"); later() != "15" {
		t.Errorf("the timeline sets %s", later())
	}
	if l.press("ctrl+z"); l.describe() != before || later() != "30" || l.playlist.rescaled != 0 {
		t.Errorf("after an undo the timeline sets %s, and it has\n%s", later(), l.describe())
	}
	l.press("ctrl+y")
	isHalved("a redo")
	l.press("m z")
	isHalved("a mutation, and back")
	l.press("m f1 shift+f2")
	isHalved("recalling a slot")
	l.playlist.reload(reloaded{show: gputest.Show(testkit.Script(t, bare+"\nspeed = 3"))})
	isHalved("a reload")
	l.playlist.moveOn("next", testkit.Script(t, bare, "world.size=[200, 100]"))
	if size := l.run.Scene().World.Size; size[0] != 100 {
		t.Errorf("the next scene has the size %v", size)
	}
	l.playlist.goBack()
	isHalved("going back")
	l.stepAndDraw()
	l.mustReplay(t)

	l.notices.background.Wait()
	if look, err := l.slots.folder.read(2); err != nil || look.script.Scene.World.Size[0] != 160 {
		text, _ := os.ReadFile(l.slots.folder.file(2))
		t.Errorf("a show at the first scale does not get the first size from (%v)\n%s", err, text)
	}
}

func TestLowerResolutionKeepsThePictureThePointerAndTheFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		d := gputest.Device(t)
		l, w := open(t, d, bare+"\n[look]\nbloom = 0", 1)
		w.resize(d, 854, 480, 1)
		l.frame(nil)
		sharp := w.target.Read()
		l.clock.paused, l.slow.governor.level, l.slow.toldOfPixels = false, 1, true // no time passes, so there is no step
		l.frame(nil)
		soft := w.target.Read()
		if _, mean := gputest.Difference(t, sharp, soft); mean == 0 || mean > 1.5 || l.resolution.small.Height != 360 {
			t.Errorf("with %d rows, the picture differs by %g", l.resolution.small.Height, mean)
		}
		l.pointer.ChooseTool(3)
		l.frame([]window.Event{{Kind: window.Moved, X: 700, Y: 100}, {Kind: window.Pressed}, {Kind: window.Released}, {Kind: window.Left}})
		if x, y := changed(soft, w.target.Read()); !(math.Hypot(x-700, y-100) < 6) {
			t.Errorf("the dab is at (%.1f, %.1f)", x, y)
		}

		t.Setenv("PATH", "") // so that the film needs no ffmpeg
		l.frame([]window.Event{keyR})
		if film := l.recorder.film.Target; film.Height != 480 || l.resolution.shown != 0 {
			t.Errorf("the film has %d rows, and the window is at the level %d", film.Height, l.resolution.shown)
		}
	})
}
