package controls

import (
	"strconv"
	"strings"

	"github.com/throng/throng/internal/live/panel"
	"github.com/throng/throng/internal/scene"
)

// Slots is how many looks can be stored. They count from 1.
const Slots = panel.Slots

// Commands are what a control can ask of a show besides events. They must be called on the frame's thread.
type Commands struct {
	// Say puts a few words on the screen.
	Say func(text string)
	// StepsIn is the length of an ease that should take some seconds.
	StepsIn func(seconds float64) int64

	Store, Recall       func(slot int)
	Undo, Redo          func()
	NextPreset, Retrace func(by int)
	RandomScene         func()
	Mutate              func(strength float64)

	TogglePause, StepOnce func()
	Tap, ToggleLearn      func()
	SaveStill             func(extension string)
	SaveScene, ToggleFilm func()

	TogglePanel, ToggleHelp, ToggleFullScreen func()
	// These are for a slow machine. The offer is of the scale that would keep up.
	ToggleEveryPixel, TakeOffer func()
	// Escape closes what is open or, if nothing is, ends the show.
	Escape func()
}

// buttons are what a press of each of the panel's buttons does, by the name that other controls know it by.
var buttons = map[string]func(Show, *Commands){
	"blackout": func(s Show, _ *Commands) { s.Send(&scene.Blackout{On: !s.BlackedOut()}) },
	"freeze":   func(s Show, _ *Commands) { s.Send(&scene.Freeze{On: !s.Frozen()}) },
	"restart":  func(s Show, _ *Commands) { s.Send(&scene.Restart{}) },
	"undo":     func(_ Show, c *Commands) { c.Undo() },
	"redo":     func(_ Show, c *Commands) { c.Redo() },
	"next":     func(_ Show, c *Commands) { c.NextPreset(1) },
	"previous": func(_ Show, c *Commands) { c.NextPreset(-1) },
	"pause":    func(_ Show, c *Commands) { c.TogglePause() },
	"tap":      func(_ Show, c *Commands) { c.Tap() },
	"learn":    func(_ Show, c *Commands) { c.ToggleLearn() },
	"save":     func(_ Show, c *Commands) { c.SaveScene() },
	"picture":  func(_ Show, c *Commands) { c.SaveStill(".png") },
	"take":     func(_ Show, c *Commands) { c.SaveStill(".toml") },
	"record":   func(_ Show, c *Commands) { c.ToggleFilm() },
}

// buttonOf returns what a button does, such as "undo", "slot.3" or "store.3", or nil if there is none of that name.
func buttonOf(name string) func(Show, *Commands) {
	kind, number, _ := strings.Cut(name, ".")
	switch slot, _ := strconv.Atoi(number); {
	case slot < 1 || slot > Slots:
	case kind == "slot":
		return func(_ Show, c *Commands) { c.Recall(slot) }
	case kind == "store":
		return func(_ Show, c *Commands) { c.Store(slot) }
	}
	return buttons[name]
}

// Push presses a button.
func (c *Commands) Push(show Show, button string) {
	if does := buttonOf(button); does != nil {
		does(show, c)
	}
}
