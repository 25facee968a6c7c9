// Package live plays a show in a window. This file is the frame loop, which joins the parts that the other files hold.
package live

import (
	"cmp"
	"context"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// Options are the flags of a live show.
type Options struct {
	Name   string
	Screen scene.Screen
	Steps  int64 // to quit after, or negative
	Cycle  time.Duration
	Scale  float64 // of the presets and random scenes that it moves on to, unless it is zero
	Take   string
	Film   video.Spec // recording starts at once if it has a path
	// Watch is the scene's file, and Reload reads it again, on another goroutine.
	Watch  string
	Reload func() (*runner.Show, error)
	Say    func(message string)
	// Slots is the folder that stored looks are kept in. If it is empty, they last only as long as the show.
	Slots string
	// Inputs, if set, connects sound, MIDI and OSC to the show.
	Inputs func(controls.Show, *controls.Commands) inputs
}

// loop is a show in a window.
type loop struct {
	window window.Window
	run    *runner.Runner
	screen window.Screen

	clock    clock
	notices  *notices
	pointer  *controls.Pointer
	keys     controls.Keys
	inputs   inputs
	undo     *undoer
	slots    *slots
	overlay  *overlay
	recorder *recorder
	playlist *playlist
	watcher  *watcher

	lastStep int64
	quit     bool
	failure  error
	stale    bool // the window must be drawn again
	events   int  // in the history when it was last drawn
}

// Play runs a show until the user quits or the context ends.
func Play(ctx context.Context, w window.Window, run *runner.Runner, o Options) error {
	l, err := start(w, run, o)
	if err != nil {
		return err
	}
	for !l.quit && ctx.Err() == nil {
		l.frame(w.Poll(l.idle()))
	}
	return l.end(ctx.Err() != nil)
}

func start(w window.Window, run *runner.Runner, o Options) (*loop, error) {
	l := &loop{window: w, run: run, screen: window.Screen{Pixels: o.Screen}, notices: newNotices(o.Say), lastStep: -1}
	if o.Steps >= 0 {
		l.lastStep = run.Step() + o.Steps
	}
	run.Warn = l.notices.warn
	l.recorder = &recorder{run: run, notices: l.notices, screen: &l.screen, rate: o.Film.Rate}
	l.playlist = newPlaylist(run, l.notices, &l.clock, o)
	l.undo = newUndoer(l.playlist)
	l.slots = newSlots(l.playlist, o.Slots)
	l.overlay = newOverlay(run.Device, &l.screen, l.notices)
	l.pointer = controls.NewPointer(l.undo, &l.screen, l.overlay)
	l.connect(o)
	if run.Device.Software {
		o.Say(run.Device.Renderer + " is a software renderer: the results are exact, but slow; install your GPU's driver, or shrink a slime or a flock with --scale 0.5")
	}

	// The first frame precompiles. The clock and the film start after that.
	l.notices.hint()
	l.overlay.update(l.status())
	l.draw(l.measure())
	l.notices.hint()
	l.clock.last = time.Now()
	l.watcher = watch(o, files.Named(run.Scene()))
	if err := cmp.Or(l.failure, l.recorder.start(o.Take, o.Film)); err != nil {
		l.failure = err
		return nil, l.end(false)
	}
	return l, nil
}

// idle is how long to wait for the user before the next frame is due.
func (l *loop) idle() time.Duration {
	wait := min(100*time.Millisecond, l.clock.untilStep(l.run.Scene().StepsPerSecond))
	if l.recorder.film != nil || l.notices.fading() {
		wait = min(wait, time.Second/120)
	}
	return wait
}

func (l *loop) frame(input []window.Event) {
	now, target := time.Now(), l.measure()
	for _, e := range input {
		l.handle(e)
	}
	l.inputs.poll()
	l.run.Flush()
	l.notices.receive()
	l.slots.receive()
	if reloaded, ok := l.watcher.poll(); ok {
		l.playlist.reload(reloaded)
		l.watcher.follow(files.Named(l.run.Scene()))
	}
	l.playlist.cycle(now)
	l.advance(now)
	l.recorder.follow(now)
	l.window.ShowPointer(l.overlay.open || l.pointer.MovedLately())

	if changed := l.overlay.update(l.status()); changed || l.stale || l.events != l.run.History.Len() {
		l.draw(target)
	}
	l.fail(l.run.Device.Err())
}

// handle gives one piece of input to its control. The next piece then sees the scene as this one has left it.
func (l *loop) handle(e window.Event) {
	l.undo.enter(e.Kind == window.Typed || e.Kind == window.Pressed)
	defer l.undo.leave()
	switch e.Kind {
	case window.Typed:
		l.run.Flush() // a key may save the present moment
		l.keys.Press(e.Key)
	case window.Closed:
		l.quit = true
	case window.Lost:
		l.fail(window.ErrLost)
	default:
		l.pointer.Handle(e)
	}
	l.run.Receive()
	l.stale = true
}

// measure notes the window's size, and returns its framebuffer, or nil while it is minimised.
func (l *loop) measure() *device.Target {
	target := l.window.Target()
	if target != nil {
		l.screen = window.Screen{Pixels: scene.Screen{Width: target.Width, Height: target.Height}, Geometry: l.window.Geometry()}
	}
	return target
}

func (l *loop) advance(now time.Time) {
	steps := l.clock.due(now, l.run.Scene().StepsPerSecond)
	for ; steps > 0 && l.run.Step() != l.lastStep && l.failure == nil; steps-- {
		l.pointer.SendGesture()
		if refused := l.run.Advance(); refused != nil {
			l.notices.warn(refused.Error()) // the show goes on without that event
		}
		l.overlay.meter.steps++
		l.stale = true
	}
	l.quit = l.quit || l.run.Step() == l.lastStep
}

func (l *loop) status() status {
	return status{scene: l.run.Scene(), name: l.playlist.name, paused: l.clock.paused, recording: l.recorder.film != nil, brush: l.pointer.Brush()}
}

func (l *loop) draw(target *device.Target) {
	if target == nil || l.failure != nil {
		return
	}
	if shot := l.recorder.shot; shot != nil && shot.Width == target.Width && shot.Height == target.Height {
		target.CopyFrom(shot)
	} else {
		l.fail(l.run.Glance(target, false))
	}
	l.overlay.draw(target)
	l.window.Show()
	l.stale, l.events = false, l.run.History.Len()
	if !l.quit && l.failure == nil {
		l.fail(l.run.Precompile(target))
	}
}

// fail ends the show if err is not nil.
func (l *loop) fail(err error) {
	if err != nil && l.failure == nil {
		l.failure, l.quit = err, true
	}
}

func (l *loop) end(interrupted bool) error {
	l.recorder.stop(l.failure != nil, interrupted)
	l.watcher.close()
	l.overlay.close()
	return cmp.Or(l.failure, l.notices.finish())
}
