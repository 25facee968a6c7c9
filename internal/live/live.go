// Package live is the instrument: it plays a show in a window, and turns what the user does into events.
package live

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/studio"
	"github.com/throng/throng/internal/video"
	"github.com/throng/throng/internal/window"
)

// Window is what a show needs of a window.
type Window interface {
	Poll(wait time.Duration) []window.Event
	Geometry() window.Geometry
	Target() *device.Target
	Show()
	ShowPointer(visible bool)
	ToggleFullScreen()
}

// Options are the flags of a live show.
type Options struct {
	Name   string
	Screen scene.Screen
	Steps  int64 // to quit after, or negative
	Cycle  time.Duration
	Scale  float64 // of the presets and random scenes that it moves on to, unless it is zero
	Take   string
	Film   video.Spec // recording starts at once if it has a path
	// Watch is the scene's file, and Reload reads it again.
	Watch  string
	Reload func() (*studio.Show, error)
	Say    func(message string)
}

// instrument is a show in a window.
type instrument struct {
	Options
	window Window
	studio *studio.Studio

	// picture is the size of the last framebuffer that was not minimised.
	picture  scene.Screen
	geometry window.Geometry
	now      time.Time
	lastStep int64
	quit     bool
	failure  error
	stale    bool // the window must be drawn again
	prepared bool // the shaders that play could need are compiled

	clock    clock
	hand     hand
	hud      *hud
	keeper   keeper
	playlist playlist
	watcher  watcher

	// background counts files that are being written, which report through news.
	background sync.WaitGroup
	news       chan news
}

// Play runs a show until the user quits or the context ends.
func Play(ctx context.Context, w Window, st *studio.Studio, o Options) error {
	s, err := start(w, st, o)
	if err != nil {
		return err
	}
	for !s.quit && ctx.Err() == nil {
		s.frame(s.window.Poll(s.idle()))
	}
	return s.end()
}

func start(w Window, st *studio.Studio, o Options) (*instrument, error) {
	s := &instrument{Options: o, window: w, studio: st, picture: o.Screen, now: time.Now(), lastStep: -1, stale: true, news: make(chan news, 256)}
	if o.Steps >= 0 {
		s.lastStep = st.Step() + o.Steps
	}
	s.hand, s.hud = newHand(), newHUD(s)
	s.playlist = newPlaylist(o.Name, s.now)
	s.clock.last = s.now
	st.Player.Warn = func(message string) { s.tell(news{text: message, isError: true}) }
	st.Options.Warn = st.Player.Warn
	if st.Device.Software {
		s.Say(st.Device.Renderer + " is a software renderer: the results are exact, but slow; install your GPU's driver, or shrink a slime or a flock with --scale 0.5")
	}
	s.measure()
	if err := s.startKeeping(); err != nil {
		return nil, errors.Join(err, s.end())
	}
	s.watch()
	s.hud.hint(s.now)
	return s, nil
}

// idle is how long to wait for the user before the next frame is due.
func (s *instrument) idle() time.Duration {
	const longest = 100 * time.Millisecond
	if s.stale {
		return 0
	}
	wait := min(longest, s.clock.untilStep(s.studio.Scene().StepsPerSecond))
	if s.keeper.film != nil || s.hud.fading(s.now) {
		wait = min(wait, time.Second/120)
	}
	return wait
}

func (s *instrument) frame(events []window.Event) {
	s.now = time.Now()
	target := s.measure()
	for _, e := range events {
		s.handle(e)
	}
	s.hear()
	s.reloadIfChanged()
	s.cycle()
	s.advance()
	s.keep()
	s.window.ShowPointer(s.hud.open || s.now.Sub(s.hand.moved) < 2*time.Second)

	if s.hud.update(); s.stale && target != nil && s.failure == nil {
		s.draw(target)
	}
	s.stale = false
	s.fail(s.studio.Device.Err())
}

// measure notes the window's size, and returns its framebuffer, or nil while it is minimised.
func (s *instrument) measure() *device.Target {
	target := s.window.Target()
	if target == nil {
		return nil
	}
	size, geometry := scene.Screen{Width: target.Width, Height: target.Height}, s.window.Geometry()
	if size != s.picture || geometry != s.geometry {
		s.picture, s.geometry, s.stale, s.hud.stale = size, geometry, true, true
	}
	return target
}

func (s *instrument) advance() {
	steps := s.clock.due(s.now, s.studio.Scene().StepsPerSecond)
	for ; steps > 0 && s.studio.Step() != s.lastStep && s.failure == nil; steps-- {
		s.gesture()
		s.fail(s.studio.Advance())
		s.stale = true
		s.hud.steps++
	}
	s.quit = s.quit || s.studio.Step() == s.lastStep
}

func (s *instrument) draw(target *device.Target) {
	if shot := s.keeper.shot; shot != nil && shot.Width == target.Width && shot.Height == target.Height {
		target.CopyFrom(shot)
	} else {
		s.fail(s.studio.Draw(target, false))
	}
	s.hud.draw(target)
	s.window.Show()
	if !s.prepared && !s.quit && (s.hud.open || !s.hand.moved.IsZero()) {
		s.studio.Rehearse()
		s.prepared = true
	}
}

// apply makes an event. One that is refused is reported, and the show goes on.
func (s *instrument) apply(action scene.Action) bool {
	err := s.studio.Apply(action)
	if err != nil {
		s.tell(news{text: err.Error(), isError: true})
	}
	if _, morphs := action.(*scene.Morph); morphs {
		s.prepared = false
	}
	s.stale = true
	return err == nil
}

// fail ends the show if err is not nil.
func (s *instrument) fail(err error) {
	if err != nil && s.failure == nil {
		s.failure, s.quit = err, true
	}
}

func (s *instrument) end() error {
	s.stopKeeping()
	s.watcher.close()
	s.background.Wait()
	s.hear()
	s.hud.close()
	if s.failure == nil {
		return s.keeper.lost
	}
	return s.failure
}
