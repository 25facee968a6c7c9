package live

import (
	"github.com/throng/throng/internal/live/controls"
	"github.com/throng/throng/internal/live/panel"
)

// connect gives the keys, the panel and the inputs one set of commands, and the show whose events can be undone.
func (l *loop) connect(o Options) {
	commands := &controls.Commands{
		Say:     l.notices.show,
		StepsIn: func(seconds float64) int64 { return l.clock.stepsIn(seconds, l.run.Scene(), l.run.Scene()) },
		Store:   l.slots.store, Recall: l.slots.recall, Undo: l.undo.undo, Redo: l.undo.redo,
		NextPreset: l.playlist.next, RandomScene: l.playlist.random, Mutate: l.playlist.mutate, Retrace: l.playlist.retrace,
		TogglePause: l.clock.togglePause, StepOnce: l.clock.stepOnce,
		Tap: func() { l.inputs.tap() }, ToggleLearn: func() { l.inputs.toggleLearn() },
		SaveStill: l.recorder.saveStill, SaveScene: l.recorder.saveScene, ToggleFilm: l.recorder.toggleFilm,
		TogglePanel: l.togglePanel, ToggleHelp: l.overlay.toggleHelp, ToggleFullScreen: l.window.ToggleFullScreen,
		ToggleEveryPixel: l.toggleEveryPixel, TakeOffer: l.takeOffer, Escape: l.escape,
	}
	l.inputs = newInputs(l, commands, o)
	l.keys = controls.Keys{Commands: commands, Show: l.undo, Pointer: l.pointer}
	l.overlay.connect(panel.Controls{
		Send: l.undo.Send, Push: func(button string) { commands.Push(l.undo, button) }, Touch: l.inputs.knobs.Touch,
		ChoosePreset: l.playlist.choose, ChooseTool: l.pointer.ChooseTool, SizeBrush: l.pointer.SizeBrush,
	})
}

// togglePanel brings the controls back, if they have a window of their own.
func (l *loop) togglePanel() {
	if l.desk != nil {
		l.desk.window.Raise()
	} else {
		l.overlay.togglePanel()
	}
}

// escape closes one thing at a time, and ends the show once nothing is open.
func (l *loop) escape() {
	const warning = "press Esc again to end the show"
	switch o := l.overlay; {
	case o.panel.Close() || o.deck.Close():
	case l.inputs.knobs.Learning:
		l.inputs.toggleLearn()
	case o.helping:
		o.toggleHelp()
	case l.desk == nil && o.open:
		o.togglePanel()
	case l.desk != nil && l.notices.current.text != warning:
		l.notices.show(warning) // its panel never closes, and one slip must not end a performance
	default:
		l.quit = !l.hosted
	}
}
