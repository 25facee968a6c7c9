package live

import (
	"image"
	"math"
	"testing"
	"testing/synctest"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/testkit"
	"github.com/throng/throng/internal/testkit/gputest"
)

type fakeSecond struct {
	screen  window.Screen
	hidden  bool
	picture *device.Target
	shown   int
}

func (w *fakeWindow) OpenSecond(string, scene.Screen) (window.Second, error) {
	w.second.resize(900, 500, 1)
	return &w.second, nil
}

func (s *fakeSecond) resize(width, height, scale int) {
	s.screen = window.Screen{Pixels: scene.Screen{Width: width * scale, Height: height * scale}, Geometry: window.Geometry{Width: width, Height: height, Scale: float64(scale)}}
}

func (s *fakeSecond) Screen() window.Screen {
	if s.hidden {
		return window.Screen{}
	}
	return s.screen
}

func (s *fakeSecond) Show(picture *device.Target) { s.picture, s.shown = picture, s.shown+1 }
func (s *fakeSecond) Hide()                       { s.hidden = true }
func (s *fakeSecond) Raise()                      { s.hidden = false }

// atDesk is a frame of input in the second window, long enough after the last for that to be drawn.
func (l *loop) atDesk(input ...window.Event) {
	for i := range input {
		input[i].InSecond = true
	}
	l.desk.drawn = time.Time{}
	l.frame(input)
}

func typed(key string) window.Event { return window.Event{Kind: window.Typed, Key: key} }

func TestShowStaysCleanWhileTheControlsAreApart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, w := openWith(t, gputest.Device(t), testkit.Script(t, bare), 1, Options{Controls: true})
		isClean := func(after string) {
			t.Helper()
			want, err := l.run.Picture(scene.Screen{Width: 320, Height: 180})
			testkit.OK(t, err)
			if largest, _ := gputest.Difference(t, w.target.Read(), want); largest != 0 || w.pointer || l.quit {
				t.Errorf("after %s the show differs from the picture by %d; its pointer is shown: %t; it has quit: %t", after, largest, w.pointer, l.quit)
			}
		}
		l.stepAndDraw()
		isClean("the start")
		l.press("? down tab")
		l.atDesk(window.Event{Kind: window.Moved, X: 600, Y: 150})
		isClean("some keys")
		events := l.run.History.Len()
		if l.drag([2]float64{100, 90}, [2]float64{120, 90}); l.run.History.Len() != events {
			t.Error("a click on the show has used the brush")
		}
		l.press("esc esc")
		isClean("Esc")

		l.atDesk(window.Event{Kind: window.Closed})
		before := w.second.shown
		l.press("f1 up")
		if isClean("closing the controls"); !w.second.hidden || w.second.shown != before {
			t.Error("the controls are still drawn")
		}
		l.press("tab")
		if l.atDesk(); w.second.hidden || w.second.shown == before {
			t.Error("Tab has not brought the controls back")
		}
		if l.press("esc esc"); !l.quit {
			t.Error("Esc twice has not ended the show")
		}
	})
}

func TestPreviewIsTheShowAndTakesTheBrush(t *testing.T) {
	l, w := openWith(t, gputest.Device(t), testkit.Script(t, bare+"\ndeposit = 0"), 1, Options{Controls: true})
	l.pointer.ChooseTool(3)
	l.pointer.SizeBrush(12)
	for _, size := range [][3]int{{900, 500, 1}, {700, 600, 2}, {1000, 330, 1}} {
		w.second.resize(size[0], size[1], size[2])
		l.atDesk(typed("c"))
		show, desk, preview, scale := w.target.Read(), w.second.picture.Read(), l.overlay.Picture(), float64(size[2])
		x, y := float64(preview.Min.X)+0.3*float64(preview.Dx()), float64(preview.Min.Y)+0.25*float64(preview.Dy())
		l.atDesk(window.Event{Kind: window.Moved, X: x / scale, Y: y / scale}, window.Event{Kind: window.Pressed}, window.Event{Kind: window.Released}, window.Event{Kind: window.Left})
		if gotX, gotY := changed(show, w.target.Read()); !(math.Hypot(gotX-96, gotY-45) < 1.5) {
			t.Errorf("in %v, the dab is at (%.1f, %.1f) of the show", size, gotX, gotY)
		}
		after := w.second.picture.Read()
		for i := range after.Pix {
			if !image.Pt(i%after.Stride/4, i/after.Stride).In(preview) {
				after.Pix[i] = desk.Pix[i]
			}
		}
		if gotX, gotY := changed(desk, after); !(math.Hypot(gotX-x, gotY-y) < 3) {
			t.Errorf("in %v, the dab at (%.1f, %.1f) shows at (%.1f, %.1f)", size, x, y, gotX, gotY)
		}
	}
}

func TestControlsDoNotHaveTheShowDrawnAgain(t *testing.T) {
	l, w := openWith(t, gputest.Device(t), testkit.Script(t, bare), 1, Options{Controls: true})
	show, desk := w.shown, w.second.shown
	l.atDesk(window.Event{Kind: window.Moved, X: 100, Y: 150})
	if w.shown != show || w.second.shown != desk+1 {
		t.Errorf("hovering drew the show %d times, and the controls %d", w.shown-show, w.second.shown-desk)
	}
	// The preview goes on while the show is minimised.
	w.target.Close()
	w.target, l.clock.single = nil, 1
	if l.atDesk(); w.second.shown != desk+2 {
		t.Error("the preview has stopped")
	}
}
