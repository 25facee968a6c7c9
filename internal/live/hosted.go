package live

import (
	"cmp"
	"path/filepath"
	"slices"
	"time"

	"github.com/throng/throng/internal/files"
	"github.com/throng/throng/internal/live/window"
	"github.com/throng/throng/internal/runner"
	"github.com/throng/throng/internal/scene"
)

// Hosted is a show on a page. The page runs its frames, and has buttons of its own.
type Hosted struct {
	loop  *loop
	slots string
}

// Host starts one.
func Host(w window.Window, run *runner.Runner, o Options, paused bool) (_ *Hosted, err error) {
	var l *loop
	o.hosted, o.Steps = true, -1
	if run.Device.AtLeisure(func() { l, err = start(w, run, o) }); err != nil { // the device may have played another show
		return nil, err
	}
	run.Device.Precompile(func() { l.overlay.badgeView.Ring(w.Target(), 0, 0, 1, 1) }) // no hint has needed its shader
	l.clock.paused, l.inputs.noMIDI = paused, "turn MIDI on, under More"
	return &Hosted{l, o.Slots}, nil
}

// Play plays some input, so that what the page asks for next includes it.
func (h *Hosted) Play(input []window.Event) {
	h.loop.measure()
	h.loop.play(input, time.Now())
	h.loop.run.Flush()
}

// Frame plays the steps that are due, and draws. After an error, only Script and End may be called.
func (h *Hosted) Frame() error {
	h.loop.frame(nil)
	return h.loop.failure
}

// Press does what a key does, even while a value is being typed.
func (h *Hosted) Press(key string) {
	h.loop.overlay.Type("esc")
	h.loop.handle(window.Event{Kind: window.Typed, Key: key})
}

// Send sends an event that can be undone.
func (h *Hosted) Send(action scene.Action) { h.loop.undo.Send(action) }

// Tell shows a message.
func (h *Hosted) Tell(text string) { h.loop.notices.put(text, false, 6*time.Second) }

// Warn shows an error.
func (h *Hosted) Warn(text string) { h.loop.notices.warn(text) }

// Name is that of the scene on show.
func (h *Hosted) Name() string { return filepath.Base(h.loop.playlist.name) }

// Paused reports whether the user has paused it.
func (h *Hosted) Paused() bool { return h.loop.clock.paused }

// Lags reports whether this machine cannot keep up, even with what a lower resolution saves.
func (h *Hosted) Lags() bool {
	return h.Offer() > 0 || h.loop.clock.lag >= longestLag && h.loop.slow.governor.affordable > 0
}

// Offer is the scale that would keep up, which the key V moves to, or zero.
func (h *Hosted) Offer() float64 { return h.loop.slow.offer }

// Scale is the show's scale now, or zero if it was never given one.
func (h *Hosted) Scale() float64 { return cmp.Or(h.loop.playlist.rescaled, h.loop.playlist.scale) }

// EveryPixel reports whether the user has ruled out a lower resolution.
func (h *Hosted) EveryPixel() bool { return h.loop.resolution.everyPixel }

// Edited reports whether the user has changed the scene, or moved on from it.
func (h *Hosted) Edited() bool { return len(h.loop.undo.done) > 0 }

// Unsaved reports whether the user has set a key or painted since the scene was last saved.
func (h *Hosted) Unsaved() bool { return h.loop.undo.unsaved }

// SetUnsaved is for what the page saves, or carries over from another show.
func (h *Hosted) SetUnsaved(unsaved bool) { h.loop.undo.unsaved = unsaved }

// Hear has the show hear other devices from now on. Once it has ended, they are the caller's to close.
func (h *Hosted) Hear(d Devices) {
	in := h.loop.inputs
	hadMIDI := in.midi != nil
	if in.Devices = d; in.hasSound() {
		h.loop.recorder.sound = &in.music
	}
	if d.midi != nil && !hadMIDI && h.slots != "" {
		in.keepBindings(filepath.Join(h.slots, "midi.toml"))
	}
}

// Hold stops the song and any film while the page does some other work.
func (h *Hosted) Hold(work func()) {
	l := h.loop
	if l.recorder.film != nil {
		l.recorder.stopFilm(nil)
	}
	if l.inputs.playback != nil {
		l.inputs.playback.Pause(true) // until the next frame
	}
	work()
	l.clock.last, l.stale = time.Now(), true
}

// Script returns what plays the scene on show from its start. Until that is Edited it is the script that was opened, with all of its timeline.
// After that it is the scene as it is now, with its paint and the events that are still to come.
func (h *Hosted) Script() *scene.Script {
	run := h.loop.run
	if opened := run.Show().Script; !h.Edited() {
		script := &scene.Script{Name: h.Name(), Scene: opened.Scene.Clone(), Events: opened.Events}
		if opened.Length() == 0 {
			script.Scene.View = run.Settled().View
		}
		return script
	}
	script := run.Ahead()
	var opening []scene.Event
	for _, next := range script.Scenes()[1:] {
		opening = append(opening, files.Defining(next)...)
	}
	script.Name, script.Events = h.Name(), slices.Concat(opening, files.Painting(run.Strokes()), script.Events)
	return script
}

// End ends the show, once its files are written.
func (h *Hosted) End() { _ = h.loop.end(false) } // Frame and the notices have told of any failure
