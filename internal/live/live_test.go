package live

import (
	"image"
	"maps"
	"math"
	"os"
	"runtime"
	"testing"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

func TestMain(m *testing.M) { gputest.Unoptimised(m) }

// fakeWindow is a window whose framebuffer can be larger than it is, as on Wayland.
type fakeWindow struct {
	window.Window
	geometry window.Geometry
	target   *device.Target
	second   fakeSecond
	shown    int           // frames
	pointer  bool          // it is visible
	showing  time.Duration // how long a frame takes to show
}

func (w *fakeWindow) Geometry() window.Geometry { return w.geometry }
func (w *fakeWindow) Target() *device.Target    { return w.target }
func (w *fakeWindow) Show()                     { w.shown++; time.Sleep(w.showing) }
func (w *fakeWindow) ShowPointer(visible bool)  { w.pointer = visible }

func (w *fakeWindow) resize(d *device.Device, width, height, scale int) {
	w.geometry, w.target = window.Geometry{Width: width, Height: height, Scale: float64(scale)}, d.Reuse(w.target, width*scale, height*scale, device.Bytes)
}

const bare = "model = 'physarum'\nworld.size = [160, 90]\n[[species]]\nagents = 3000"

// small is a scene of each model, flat and in 3D.
var small = map[string]string{
	"slime":    bare,
	"boids":    "model = 'boids'\nworld.size = [320, 180]\n[[species]]\nagents = 60",
	"3D boids": "model = 'boids'\nworld.size = [200, 200, 200]\n[[species]]\nagents = 60",
	"strands":  "model = 'strands'\n[[species]]\nagents = 6",
	"crowd":    "model = 'crowd'\nworld.size = [16, 9]\n[[species]]\nagents = 20\n[[exit]]\nat = [1, 1]\nradius = 0.6",
}

func (l *loop) stepAndDraw() {
	l.clock.single = 1
	l.frame(nil)
}

// open starts a paused show with no hint on show.
func open(t *testing.T, d *device.Device, source string, scale int) (*loop, *fakeWindow) {
	t.Helper()
	return openWith(t, d, testkit.Script(t, source), scale, Options{})
}

func openWith(t *testing.T, d *device.Device, script *scene.Script, scale int, o Options) (*loop, *fakeWindow) {
	t.Helper()
	w := new(fakeWindow)
	w.resize(d, 320, 180, scale)
	o.Name, o.Steps, o.Screen, o.Say = script.Name, -1, scene.FullHD, func(string) {}
	s, err := start(w, gputest.Start(t, d, script, 20), o)
	testkit.OK(t, err)
	s.clock.paused = true
	s.notices.clear()
	t.Cleanup(func() { testkit.OK(t, s.end(false)) })
	return s, w
}

func TestPictureFillsAScaledFramebuffer(t *testing.T) {
	d := gputest.Device(t)
	for _, scale := range []int{1, 2} {
		s, w := open(t, d, bare, scale)
		s.frame(nil)
		want, err := s.run.Picture(scene.Screen{Width: 320 * scale, Height: 180 * scale})
		testkit.OK(t, err)
		if largest, _ := gputest.Difference(t, w.target.Read(), want); largest != 0 {
			t.Errorf("at scale %d the window differs from the picture by %d", scale, largest)
		}
	}
}

// changed is the middle of the pixels that differ much between two pictures.
func changed(a, b *image.NRGBA) (x, y float64) {
	var n float64
	for i := 0; i < len(a.Pix); i += 4 {
		if math.Abs(float64(a.Pix[i])-float64(b.Pix[i])) > 20 {
			x, y, n = x+float64(i%a.Stride/4)+0.5, y+float64(i/a.Stride)+0.5, n+1
		}
	}
	return x / n, y / n
}

func TestBrushLandsUnderThePointer(t *testing.T) {
	d := gputest.Device(t)
	for _, scale := range []int{1, 2} {
		s, w := open(t, d, bare+"\ndeposit = 0", scale)
		s.pointer.ChooseTool(3)
		s.pointer.SizeBrush(12)
		for stage, before := range []func(){
			func() {},
			func() { s.frame([]window.Event{{Kind: window.Moved, X: 20, Y: 160}, {Kind: window.Scrolled, Y: 5}}) },
			func() {
				s.frame([]window.Event{{Kind: window.Pressed, Button: window.Middle}, {Kind: window.Moved, X: 200, Y: 40}, {Kind: window.Released}})
			},
			func() { w.resize(d, 300, 260, scale) },
		} {
			before()
			s.frame([]window.Event{{Kind: window.Typed, Key: "c"}, {Kind: window.Left}})
			clean, x, y := w.target.Read(), 90+40*float64(stage), 60+20*float64(stage)
			s.frame([]window.Event{{Kind: window.Moved, X: x - 30, Y: y}, {Kind: window.Pressed}, {Kind: window.Moved, X: x + 30, Y: y}, {Kind: window.Released}, {Kind: window.Left}})
			if gotX, gotY := changed(clean, w.target.Read()); !(math.Hypot(gotX/float64(scale)-x, gotY/float64(scale)-y) < 1.5) {
				t.Errorf("scale %d, stage %d: a stroke through (%g, %g) landed on (%.1f, %.1f)", scale, stage, x, y, gotX/float64(scale), gotY/float64(scale))
			}
		}
	}
}

func TestPaceIsTheSameAtAnyRefreshRate(t *testing.T) {
	for _, hertz := range []int{24, 50, 60, 144, 360} {
		began := time.Unix(0, 0)
		c, steps := clock{last: began, budget: 100}, 0
		for frame := range 10 * hertz {
			steps += c.due(began.Add(time.Duration(frame+1)*time.Second/time.Duration(hertz)), 60)
		}
		if steps != 600 {
			t.Errorf("at %d Hz, ten seconds are %d steps", hertz, steps)
		}
	}
}

func TestFrameLoopAllocatesNothing(t *testing.T) {
	d := gputest.Device(t)
	const photo = "\n[look]\nimage = '../../docs/images/mill.jpg'\n"
	sources := map[string]string{
		"slime in a zone and a flow": bare + photo + "hue_heading = 90\nafterimage = 1\n[[zone]]\nradius = 30\nhue = 90\n[[flow]]\nradius = 30",
		"fish in an image's colours": small["strands"] + photo + "body = 'fish'\nveil = 1\nrays = 1\nshadow = 1",
		"slime in 3D":                "model = 'physarum'\nworld.size = [16, 16, 16]\ntrail.deposit_power = 0.5\n[[species]]\nagents = 99",
	}
	maps.Copy(sources, small)
	d.Unwatched = true
	for name, source := range sources {
		s, _ := open(t, d, source, 1)
		if allocations := testing.AllocsPerRun(64, s.stepAndDraw); allocations > 0 {
			t.Errorf("a frame of %s allocates %g times", name, allocations)
		}
	}
}

// An hour at 60 frames a second takes minutes on a software renderer, so it runs in full only with THRONG_SOAK set.
func TestLongShowLeaksNothing(t *testing.T) {
	frames := 3600
	if os.Getenv("THRONG_SOAK") != "" {
		frames = 216_000
	}
	d := gputest.Device(t)
	d.Unwatched = true // the bloom is as large in a small window as in any other
	s, w := open(t, d, bare, 1)
	var scenes []*scene.Scene
	for _, preset := range []string{"ink", "ink-diffuse", "flock", "thirteen", "room"} {
		scenes = append(scenes, testkit.Script(t, preset, "species.agents=8").Scene)
	}
	scenes[3].Look.Veil, scenes[3].Look.Motes = 0, 0 // these take long to draw, and have no objects of their own
	usage := func(frames int) (objects int, heap uint64) {
		for frame := range frames {
			if frame%120 == 0 {
				s.playlist.morph("next", &scene.Script{Scene: scenes[frame/120%len(scenes)]}, 30)
				w.resize(d, 40+frame/120%3*8, 30, 1)
			}
			s.stepAndDraw()
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&memory)
		return d.Objects, memory.HeapAlloc
	}
	objects, heap := usage(1800)
	// The latest changes of scene stay in memory, at a few kilobytes each.
	if later, laterHeap := usage(frames - 1800); later != objects || laterHeap > heap+(1<<20)+(uint64(min(frames/120, 512))<<12) {
		t.Errorf("OpenGL objects went from %d to %d, and the heap from %d to %d", objects, later, heap, laterHeap)
	}
}

func TestCycleMorphsToTheNextPresetOfTheModel(t *testing.T) {
	s, _ := open(t, gputest.Device(t), "ink-deposit", 1)
	s.playlist.every, s.clock.paused, s.playlist.changed = time.Hour, false, time.Now().Add(-time.Hour)
	s.frame(nil)
	s.frame(nil)
	if keep := s.run.Scene().Trail.Keep; s.playlist.name != "ink-diffuse" || keep <= 0.9 {
		t.Errorf("it is on %s, and keep has jumped from 1 to %g", s.playlist.name, keep)
	}
}

func TestCyclePassesOverTheLessons(t *testing.T) {
	s, _ := open(t, gputest.Device(t), bare, 1)
	s.playlist.startAt("orb")
	s.playlist.every, s.playlist.scale, s.clock.paused = time.Hour, 0.05, false
	if s.playlist.cycle(time.Now().Add(time.Hour)); s.playlist.name != "veins" {
		t.Errorf("it is on %s", s.playlist.name)
	}
}

func TestMorphTakesItsTimeWhenThePaceChanges(t *testing.T) {
	s, _ := open(t, gputest.Device(t), bare, 1)
	s.clock.paused = false
	slow := testkit.Script(t, bare, "steps_per_second=2")
	s.playlist.moveOn("slow", slow)
	seconds := 0.0
	for ; s.run.Scene().StepsPerSecond > 2; testkit.OK(t, s.run.Advance()) {
		seconds += 1 / s.run.Scene().StepsPerSecond
	}
	if math.Abs(seconds-morphSeconds) > 0.5 {
		t.Errorf("the steps of the morph add up to %.1f s", seconds)
	}
}

func TestArrowsLeadBackToTheUsersSceneAndItsPaint(t *testing.T) {
	s, _ := open(t, gputest.Device(t), bare, 1)
	s.playlist.scale, s.clock.paused = 0.05, false
	s.run.Send(&scene.Set{Key: "species.speed", To: toml.Number(2.5)})
	s.run.Send(&scene.Paint{Pigment: "wall", Stroke: scene.Stroke{From: []float64{9, 9}, To: []float64{40, 9}, Radius: 2}})
	s.run.Flush()
	want := s.run.Scene().TOML()
	// Each is cut short, so the second time round the scene is left in the middle of a morph.
	for _, by := range []int{1, -1, 1, 1, -1, -1} {
		s.playlist.next(by)
		testkit.OK(t, s.run.Advance())
	}
	if got := s.run.Settled().TOML(); s.playlist.name != "test.toml" || got != want || len(s.run.Strokes()) != 1 {
		t.Errorf("it is on %s, with %d strokes, and\n%s", s.playlist.name, len(s.run.Strokes()), got)
	}
}

func TestNextPresetKeepsTheScale(t *testing.T) {
	s, _ := open(t, gputest.Device(t), bare, 1)
	s.playlist.scale = 0.05
	if s.playlist.next(1); s.playlist.name != "veins" || s.run.Scene().World.Size[0] != 96 {
		t.Errorf("it is on %s, in a world of %v", s.playlist.name, s.run.Scene().World.Size)
	}
}
