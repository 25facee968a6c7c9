package live

import (
	"path/filepath"

	"github.com/throng/throng/internal/device"
	"github.com/throng/throng/internal/live/panel"
)

// show draws whatever is out of date. The target is nil while the show's window is minimised.
func (l *loop) show(target *device.Target) {
	l.stale = l.stale || l.events != l.run.History.Len() || l.resolution.shown != l.level()
	if l.failure != nil {
		return
	}
	if l.desk != nil {
		l.showApart(target)
	} else if changed := l.overlay.update(l.status(), l.pointer.Brush()); target != nil && (changed || l.stale) {
		l.drawPicture(target)
		l.overlay.draw(target)
		l.present(target)
	}
}

// showApart draws the picture once for both windows.
func (l *loop) showApart(target *device.Target) {
	d := l.desk
	switch {
	case d.visible && (l.stale || !d.current):
		picture := d.pictureOf(l.screen.Pixels)
		if l.drawPicture(picture); target != nil {
			target.CopyFrom(picture)
		}
		l.present(target)
	case l.stale && target != nil:
		l.drawPicture(target)
		l.present(target)
		d.current = false
	}
	if d.due() {
		d.draw(l.status(), l.pointer.Brush())
	}
}

func (l *loop) drawPicture(target *device.Target) {
	if shot := l.recorder.shot; shot != nil && shot.Width == target.Width && shot.Height == target.Height {
		target.CopyFrom(shot)
	} else {
		l.drawAt(l.level(), target)
	}
	l.resolution.shown = l.level()
	l.slow.drawn()
}

// present puts the target on the screen, unless it is nil.
func (l *loop) present(target *device.Target) {
	l.stale, l.events = false, l.run.History.Len()
	if target == nil {
		return
	}
	l.window.Show()
	l.overlay.meter.frames++
	if !l.quit && l.failure == nil {
		l.fail(l.run.Precompile(target))
	}
}

// status leaves out what only the panel shows, while that is closed.
func (l *loop) status() panel.Status {
	s := panel.Status{Recording: l.recorder.film != nil}
	if !l.overlay.open {
		return s
	}
	brush := l.pointer.Brush()
	s.Live, s.Name, s.Place = l.run.Scene(), filepath.Base(l.playlist.name), l.playlist.at
	s.Rates, s.Tool, s.Brush = l.overlay.meter.rates, brush.Tool, brush.Radius
	s.Paused, s.BlackedOut, s.Frozen = l.clock.paused, l.run.BlackedOut(), l.run.Frozen()
	s.CanUndo, s.CanRedo = len(l.undo.done) > 0, len(l.undo.undone) > 0
	s.Slots, s.Slot = l.slots.shown()
	s.Inputs = l.inputs.status()
	return s
}
