// Package live plays a show in a window. This file is the frame loop, which joins the parts that the other files hold.
package live

import (
	"cmp"
	"context"
	"time"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/files/video"
	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/picture/draw"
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
	// Controls puts the panel and all messages in a second window.
	Controls bool
	// EveryPixel keeps a slow machine from drawing at a lower resolution.
	EveryPixel bool
	// Folder, if set, is the playlist. The show starts with its first scene.
	Folder []*runner.Show
	// Watch is the scene's file. Reload reads that again, or one of the folder's, on another goroutine.
	Watch  string
	Reload func(path string) (*runner.Show, error)
	Say    func(message string)
	// Slots is the folder that stored looks are kept in. If it is empty, they last only as long as the show.
	Slots   string
	Devices Devices

	hosted bool
}

// loop is a show in a window.
type loop struct {
	window window.Window
	run    *runner.Runner
	screen window.Screen

	clock    clock
	notices  *notices
	pointer  *controls.Pointer
	touch    controls.Touch
	keys     controls.Keys
	inputs   *inputs
	undo     *undoer
	slots    *slots
	overlay  *overlay
	recorder *recorder
	playlist *playlist
	watchers []*watcher
	desk     *desk // nil unless the controls have a window of their own

	slow       slowness
	resolution resolution

	hosted   bool // on a page, which has its own hints and cannot be quit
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
	l := &loop{window: w, run: run, screen: window.Screen{Pixels: o.Screen}, notices: newNotices(o.Say), hosted: o.hosted, lastStep: -1}
	if o.Steps >= 0 {
		l.lastStep = run.Step() + o.Steps
	}
	run.Warn = l.notices.warn
	l.recorder = &recorder{run: run, notices: l.notices, screen: &l.screen, onSave: func() { l.undo.unsaved = false }}
	l.playlist = newPlaylist(run, l.notices, &l.clock, o)
	l.undo = newUndoer(l.playlist)
	l.slots = newSlots(l.playlist, o.Slots)
	l.overlay = newOverlay(run, l.playlist, &l.screen)
	if o.Controls {
		var err error
		if l.desk, err = openDesk(w, l.overlay); err != nil {
			l.overlay.close()
			return nil, err
		}
	}
	l.resolution = resolution{everyPixel: o.EveryPixel, enlarger: draw.NewOverlay(run.Device)}
	l.pointer = controls.NewPointer(l.undo, l.overlay)
	l.touch = controls.Touch{Pointer: l.pointer, Emit: l.handle}
	l.connect(o)
	if run.Device.Software && !l.hosted {
		o.Say(run.Device.Renderer + " is a software renderer: the results are exact, but slow; install your GPU's driver, or shrink a slime or a flock with --scale 0.5")
	}

	// The first frame precompiles. The clock, the song and the film start after that.
	l.hint()
	l.stale = true
	l.show(l.measure())
	l.resolution.precompile(run.Device)
	l.hint()
	if l.inputs.hasSound() {
		l.recorder.sound = &l.inputs.music
	}
	l.watchers = watchAll(o, run.Show().Script)
	if err := cmp.Or(l.failure, l.recorder.start(o.Take, o.Film)); err != nil {
		l.failure = err
		return nil, l.end(false)
	}
	l.inputs.begin()
	l.clock.last = time.Now()
	return l, nil
}

func (l *loop) hint() {
	if !l.hosted {
		l.notices.hint(l.desk != nil)
	}
}

// idle is how long to wait for the user before the next frame is due.
func (l *loop) idle() time.Duration {
	wait := min(100*time.Millisecond, l.clock.untilStep(l.run.Scene().StepsPerSecond))
	if l.recorder.film != nil || l.notices.fading() {
		wait = min(wait, time.Second/120)
	}
	if l.inputs.areOn() || l.overlay.open {
		wait = min(wait, time.Second/60) // neither a knob nor a picture that is owed wakes the window
	}
	return wait
}

func (l *loop) frame(input []window.Event) {
	now, target := time.Now(), l.measure()
	l.play(input, now)
	l.touch.Rest(now)
	l.inputs.poll()
	l.run.Flush()
	l.notices.receive()
	l.slots.receive()
	l.reload()
	l.playlist.cycle(now)
	l.govern(target, now)
	l.recorder.follow(now)
	l.window.ShowPointer(l.desk == nil && (l.overlay.open || l.pointer.MovedLately()))
	l.show(target)
	l.fail(l.run.Device.Err())
}

func (l *loop) play(input []window.Event, now time.Time) {
	for _, e := range input {
		if !l.touch.Handle(e, now) {
			l.handle(e)
		}
	}
}

// handle gives one piece of input to its control. The next piece then sees the scene as this one has left it.
func (l *loop) handle(e window.Event) {
	l.undo.enter(e.Kind == window.Typed || e.Kind == window.Pressed)
	defer l.undo.leave()
	switch {
	case e.Kind == window.Typed:
		l.run.Flush() // a key may save the present moment
		if !l.overlay.Type(e.Key) {
			l.keys.Press(e.Key)
		}
	case e.Kind == window.Lost:
		l.fail(window.ErrLost)
	case e.Kind == window.Closed && e.InSecond:
		l.desk.window.Hide()
		l.overlay.Type("esc") // or the keys would go to a field that nobody sees
		l.notices.say("the controls are closed, and the show goes on; Tab brings them back")
	case e.Kind == window.Closed:
		l.quit = true
	case e.InSecond == (l.desk != nil): // a stray click on the projector must not paint
		l.pointer.Handle(e)
	}
	l.run.Receive()
	if e.InSecond {
		l.desk.touched = true
	} else {
		l.stale = true
	}
}

// reload takes up the files that have been saved.
func (l *loop) reload() {
	for place, w := range l.watchers {
		r, ok := w.poll()
		if !ok {
			continue
		}
		if l.playlist.folder != nil {
			l.playlist.reloadInFolder(place, r)
		} else {
			l.playlist.reload(r)
		}
		if r.err == nil {
			w.follow(namedBy(r.show.Script))
		}
	}
}

// measure notes the windows' sizes, and returns the show's framebuffer, or nil while that is minimised.
func (l *loop) measure() *device.Target {
	target := l.window.Target()
	if target != nil {
		l.screen = window.Screen{Pixels: scene.Screen{Width: target.Width, Height: target.Height}, Geometry: l.window.Geometry()}
	}
	if l.desk != nil {
		l.desk.measure()
	}
	return target
}

// advance does the steps that are due, and counts them.
func (l *loop) advance(now time.Time) (done int) {
	steps := l.inputs.pace(now, l.clock.due(now, l.run.Scene().StepsPerSecond), l.clock.paused)
	for ; done < steps && l.run.Step() != l.lastStep && l.failure == nil; done++ {
		l.pointer.SendGesture()
		if refused := l.run.Advance(); refused != nil {
			l.notices.warn(refused.Error()) // the show goes on without that event
		}
		l.overlay.meter.steps++
		l.stale = true
	}
	l.quit = l.quit || l.run.Step() == l.lastStep
	return done
}

// fail ends the show if err is not nil.
func (l *loop) fail(err error) {
	if err != nil && l.failure == nil {
		l.failure, l.quit = err, true
	}
}

func (l *loop) end(interrupted bool) error {
	l.recorder.stop(l.failure != nil, interrupted)
	l.inputs.close()
	for _, w := range l.watchers {
		w.close()
	}
	l.desk.close()
	l.resolution.close()
	l.overlay.close()
	return cmp.Or(l.failure, l.notices.finish())
}
