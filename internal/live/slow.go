package live

import (
	"fmt"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/toml"
	"github.com/throng/throng/internal/scene"
	"github.com/throng/throng/internal/sim/rules"
)

// This file times a show for its governor, and tells the user what has come of that.

// slowness is what a show knows of a machine that may be too slow for it.
type slowness struct {
	governor governor
	about    situation
	watch    stopwatch
	// In the last frame to be timed, a step took so long, and so did all but the steps and the picture, such as the panel and the display.
	step, besides time.Duration

	offer float64 // the scale that would keep up, or zero
	// The user has been told of a lower resolution, and of scales down to this one.
	toldOfPixels bool
	toldOfScale  float64
}

// situation is all that a governor's findings depend on, besides the sliders.
type situation struct {
	sim    rules.Sim
	morphs int
	pixels scene.Screen
	levels int
}

// stopwatch times a device's work by waiting for it. It does nothing unless it is running.
type stopwatch struct {
	device  *device.Device
	running bool
	began   time.Time
	delay   time.Duration // that an idle device takes to answer, which in a browser is milliseconds
}

func (s *stopwatch) start(d *device.Device) {
	d.Finish()
	idle := time.Now()
	d.Finish()
	*s = stopwatch{d, true, time.Now(), time.Since(idle)}
}

// lap returns the time since the start, or since the last lap.
func (s *stopwatch) lap() time.Duration {
	s.device.Finish()
	took := time.Since(s.began) - s.delay
	s.began = time.Now()
	return max(0, took)
}

// govern does the frame's steps, and whatever the governor needs. The target is nil while the window is minimised.
func (l *loop) govern(target *device.Target, now time.Time) {
	s, g, elapsed := &l.slow, &l.slow.governor, now.Sub(l.clock.last)
	s.follow(situation{l.run.Sim(), l.run.Morphs(), l.screen.Pixels, l.levels()})
	playing := target != nil && !l.clock.paused && !l.run.Frozen() && !l.run.BlackedOut()
	if s.watch.running = false; playing && g.task == timing {
		s.watch.start(l.run.Device)
	}
	steps := l.advance(now)
	switch {
	case !playing || steps == 0 || l.quit:
		s.watch.running = false
	case g.task == watching:
		g.watch(elapsed, l.run.Scene().StepsPerSecond)
	case g.task == timing:
		stepping := s.watch.lap()
		s.step, s.besides = stepping/time.Duration(steps), elapsed-stepping
	case g.task == trying:
		l.try(target)
	}
	if drawing := g.drawing(); drawing > 0 && !s.watch.running {
		l.clock.drawing = drawing + max(0, min(s.besides, 2*drawing)) // any more is a stall, or a hidden window
	}
	l.tellOfSlowness()
}

// follow starts afresh in a new situation. An offer outlasts a change of the window, but not one of the scene.
func (s *slowness) follow(now situation) {
	if now.sim != s.about.sim || now.morphs != s.about.morphs {
		s.offer, s.governor.affordable = 0, 0
	}
	if now != s.about {
		s.about = now
		s.governor.restart(now.levels)
	}
}

// drawn follows the drawing of the frame's picture.
func (s *slowness) drawn() {
	if s.watch.running {
		drawing := s.watch.lap()
		s.governor.time(s.step, drawing)
		s.besides, s.watch.running = s.besides-drawing, false
	}
}

// try times the picture at the level on trial. The frame's own is drawn over it.
func (l *loop) try(target *device.Target) {
	g, was, watch := &l.slow.governor, l.slow.governor.level, &l.slow.watch
	watch.start(l.run.Device)
	l.drawAt(g.onTrial, target)
	took := watch.lap()
	if took < 2*time.Second { // so much of it may have gone on making room, or on waiting for the display
		l.drawAt(g.onTrial, target)
		took = min(took, watch.lap())
	}
	watch.running = false
	if g.try(took); g.task != watching {
		return
	}
	l.slow.offer = l.playlist.scaleFor(g.affordable)
	if g.level > was {
		l.clock.lag = 0
	}
}

// tellOfSlowness waits until no other notice is on show. A page makes its own offer.
func (l *loop) tellOfSlowness() {
	switch s := &l.slow; {
	case l.notices.current.text != "" || l.clock.paused || l.run.BlackedOut():
	case s.offer > 0 && (s.toldOfScale == 0 || s.offer < s.toldOfScale) && !l.hosted:
		s.toldOfScale = s.offer
		l.notices.advise(fmt.Sprintf("this scene is too large for this machine; press V for --scale %s, which would keep up", toml.FormatNumber(s.offer)))
	case s.governor.level > 0 && !s.toldOfPixels:
		s.toldOfPixels = true
		l.notices.advise("drawing at a lower resolution, to keep up; what you save is unchanged, and P brings back every pixel")
	}
}

// takeOffer moves to the scale that would keep up.
func (l *loop) takeOffer() {
	if l.slow.offer == 0 {
		l.notices.show("no smaller scale is on offer")
	} else if l.playlist.rescale(l.slow.offer) {
		l.notices.tell(fmt.Sprintf("now at --scale %s; Ctrl-Z goes back", toml.FormatNumber(l.slow.offer)))
		l.slow.offer, l.clock.lag = 0, 0
	}
}
